# make fuzz           libFuzzer with ASan and UBSan, on each target in turn; needs clang and its runtime
#                     ONLY='short tiled' picks targets, and FUZZ_SECONDS=N sets the time for each
#
# The targets are the folders in tests/fuzz/seeds; FUZZ_TARGET in targets.h gives each its function.
#
# An input that finds a fault is saved in build/fuzz/faults/. Once the fault is fixed, move the input to
# tests/fuzz/seeds/TARGET/, where `make test` runs it.

.PHONY: fuzz fuzzer

FUZZ_SECONDS ?= 300
FUZZ := $(BUILD)/fuzz
FUZZ_TARGETS := $(call only,$(notdir $(wildcard tests/fuzz/seeds/*)))

$(BUILD)/fuzzer: $(call helpers_beside,tests/fuzz/) $(TEST_ARCHIVES)
	$(call link,-fsanitize=fuzzer -pthread $(CLI_LIBS))

fuzzer: | $(AFTER_DEPS)
	@$(MAKE) --no-print-directory $(FUZZ)/fuzzer BUILD=$(FUZZ) CC=clang CFLAGS='-O1 -g' \
		ASSERTIONS=1 SANITIZE=fuzzer-no-link,address,undefined

# clang 14's sanitizers cannot start under the wide address randomisation of newer kernels.
FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)

# The timeout leaves room for a few queries that spend their whole work budget under the sanitizers.
fuzz: fuzzer
	@for target in $(FUZZ_TARGETS); do \
		mkdir -p $(FUZZ)/faults $(FUZZ)/corpus/$$target && echo "fuzzing $$target" && \
		FUZZ_TARGET=$$target $(FIXED_ADDRESSES) $(FUZZ)/fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=300 \
			-max_len=4096 -dict=tests/fuzz/words.dict -verbosity=0 -print_final_stats=1 \
			-artifact_prefix=$(FUZZ)/faults/$$target- $(FUZZ)/corpus/$$target tests/fuzz/seeds/$$target || exit; \
	done
