.PHONY: help check paste test bench lint clean

help:
	@echo 'make check  compile each program as a judge would, and judge its samples'
	@echo '              PROBLEM=maze       only this program'
	@echo '              JUDGE=luogu-p1219  only this problem of a judge'
	@echo "              RUN='command'      your own program instead; needs PROBLEM or JUDGE"
	@echo '              SAMPLES=dir        another folder of PROGRAM/NAME.in and NAME.out'
	@echo '              RUSTC=path         another compiler'
	@echo '              TIMEOUT=10         seconds for each case'
	@echo 'make paste  write and judge the file for each judge; takes JUDGE and RUSTC'
	@echo 'make test   run all the tests'
	@echo 'make bench  time each program beside its short file; takes PROBLEM'
	@echo "              PEER='command'     an outside program to time too; PEER2 adds another"
	@echo '              TIMEOUT=10         seconds for each run of a peer'
	@echo 'make lint   check the formatting and the documentation, and run clippy'
	@echo 'make clean  remove what was built'

# Settings count only on make's command line: a TIMEOUT in the environment is for something else.
define pass_on
export SETTING_$1 := $$(if $$(filter command,$$(origin $1)),$$(value $1))
endef
$(foreach name,PROBLEM JUDGE RUN SAMPLES TIMEOUT PEER PEER2,$(eval $(call pass_on,$(name))))

# The local judge needs only a compiler. Each run works in a folder of its own, so that several can
# overlap. A shell that a signal kills skips its EXIT trap, so the signals are trapped too.
check paste:
	@mkdir -p target && export SCRATCH=$$(mktemp -d target/judge.XXXXXX) && \
	trap 'rm -rf "$$SCRATCH"' EXIT && trap 'exit 130' HUP INT TERM && \
	"$$(command -v rustc || echo "$$RUSTC")" --edition 2021 tests/judge/main.rs -o "$$SCRATCH/judge" && \
	"$$SCRATCH/judge" $@

bench:
	@cargo bench --locked --quiet

test:
	cargo test --locked

lint:
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	RUSTDOCFLAGS='-D warnings' cargo doc --locked --no-deps --document-private-items

clean:
	rm -rf target
