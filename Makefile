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
	@echo 'make bench  time each program beside a textbook one; takes PROBLEM and RUSTC'
	@echo "              PEER='command'     an outside program to time too; PEER2 adds another"
	@echo '              TIMEOUT=10         seconds for each run of a peer'
	@echo 'make lint   check the formatting and run clippy'
	@echo 'make clean  remove what was built'

# Settings count only on make's command line: a TIMEOUT in the environment is for something else.
define pass_on
export SETTING_$1 := $$(if $$(filter command,$$(origin $1)),$$(value $1))
endef
$(foreach name,PROBLEM JUDGE RUN SAMPLES TIMEOUT PEER PEER2,$(eval $(call pass_on,$(name))))

# The tools need only a compiler. Each run builds in a folder of its own, so that several can overlap.
tool = mkdir -p target && own=$$(mktemp -d target/tool.XXXXXX) && trap 'rm -rf "$$own"' EXIT && \
	"$$(command -v rustc || echo "$$RUSTC")" --edition 2021 $1 -o "$$own/tool" && "$$own/tool"

check paste:
	@$(call tool,tests/judge/main.rs) $@

bench:
	@$(call tool,-O benches/bench/main.rs)

test:
	cargo test --locked

lint:
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings

clean:
	rm -rf target
