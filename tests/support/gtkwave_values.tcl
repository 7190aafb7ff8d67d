# For `gtkwave -S`: prints each displayed signal's changes as GTKWave itself has read them.
foreach name [gtkwave::getDisplayedSignals] {
    set line "signal $name"
    set last ""
    foreach {time value} [gtkwave::signalChangeList $name -start_time 0 -end_time [expr {[gtkwave::getMaxTime] - 1}]] {
        if {$time >= 0 && $time < [gtkwave::getMaxTime] && $value ne $last} {
            append line " $time=$value"
            set last $value
        }
    }
    puts $line
}
puts "signal end [gtkwave::getMaxTime][gtkwave::getTimeDimension]"
gtkwave::/File/Quit
