#!/bin/sh
# Usage: deb.sh VERSION FOLDER
# Makes a package, beside FOLDER, of the installed tree in FOLDER/root.
set -eu
version=$1
cd "$2"
strip root/usr/bin/minterm
gzip -9n root/usr/share/man/man1/minterm.1
mv root/usr/share/doc/minterm/LICENSE root/usr/share/doc/minterm/copyright

# dpkg-shlibdeps works only beside a debian/control.
mkdir -p debian root/DEBIAN
: >debian/control
libraries=$(dpkg-shlibdeps -O root/usr/bin/minterm | sed 's/^shlibs:Depends=//')
architecture=$(dpkg --print-architecture)

cat >root/DEBIAN/control <<END
Package: minterm
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The minterm authors} <${DEBEMAIL:-root@localhost}>
Installed-Size: $(du -sk root/usr | cut -f1)
Depends: $libraries
Recommends: iverilog, yosys
Suggests: gtkwave, nextpnr-ice40, fpga-icestorm
Section: electronics
Priority: optional
Description: logic minimiser, gate simulator and Verilog generator
 Reads truth tables, boolean expressions and netlists; minimises, simulates and
 compares them; and writes Verilog, iCE40 bitstreams and Karnaugh maps.
END
dpkg-deb --root-owner-group --build root "../minterm_${version}_$architecture.deb"
