# Each tests/bench/bench_*.py compares us with a peer in one run. `make bench ONLY=word` picks some.
.PHONY: bench
bench: all ## measure size, speed and memory beside the peers
	@scripts/packages.sh install demo test bench
	@set -e; for script in $(call only,$(sort $(wildcard tests/bench/bench_*.py))); do \
		DATA='$(abspath $(DATA))' python3 -B $$script; done
