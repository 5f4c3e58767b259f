.PHONY: help check test bench lint clean

help:
	@echo 'make check  compile each program as a judge would, and judge its samples'
	@echo '              PROBLEM=maze  only this program'
	@echo '              SAMPLES=dir   another folder of PROGRAM/NAME.in and NAME.out'
	@echo '              RUSTC=path    another compiler'
	@echo '              TIMEOUT=10    seconds for each case'
	@echo 'make test   run all the tests'
	@echo 'make bench  time each program beside a plain solver; takes PROBLEM and RUSTC'
	@echo "              PEER='command'  an outside program to time too; PEER2 adds another"
	@echo '              TIMEOUT=10      seconds for each run of a peer'
	@echo 'make lint   check the formatting and run clippy'
	@echo 'make clean  remove what was built'

# Both tools need only a compiler, and read their settings from the environment.
check bench:
	@mkdir -p target/tools
	@"$$(command -v rustc || echo "$$RUSTC")" --edition 2021 -O tests/$@.rs -o target/tools/$@
	@target/tools/$@

test:
	cargo test --locked

lint:
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings

clean:
	rm -rf target
