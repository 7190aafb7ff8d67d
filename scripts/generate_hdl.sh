#!/bin/sh
# Usage: generate_hdl.sh MINTERM FOLDER
# Writes the headline circuits, each as a module named like its file.
set -eu
minterm=$1
folder=$2
mkdir -p "$folder"

for circuit in trio trio_controller; do
    "$minterm" verilog "@$circuit" -o "$folder/$circuit.v"
done
for name in nim_product_8 nim_product_16 nim_product_32 nim_inverse_8; do
    "$minterm" verilog "@${name%_*}" -p "N=${name##*_}" --module "$name" -o "$folder/$name.v"
done
