# make                the tool and both libraries, in build/
# make deps           install the missing system packages; combines with any goal: make deps test
# make demo           run the tool on the samples
# make picture        draw the README's picture again
# make samples        build the C samples; make toy plays the shooter
# make test           run the tests; ONLY=tests/cli runs those whose path contains the word
# make stress         a million random pairs, with timings; PAIRS=N for fewer
# make lint, format   check, or apply, the code style; ONLY works here too
# make install        honours PREFIX, DESTDIR, CC and CFLAGS; so does uninstall
# make dist, clean
#
# A second build can sit beside the first: make test BUILD=build/asan SANITIZE=address,undefined

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy

VERSION := $(shell sed -n 's/.*COLLIDE_VERSION "\(.*\)"/\1/p' lib/collide.h)
MAJOR := $(firstword $(subst ., ,$(VERSION)))

.PHONY: all clean deps have-cjson have-cmocka demo samples toy test test-programs stress picture
.PHONY: lint lint-style lint-shell lint-man format
.DELETE_ON_ERROR:
.SECONDEXPANSION:
.DEFAULT_GOAL := all

# ---- Sources ----

find = $(sort $(shell find $(wildcard $(1)) -name '$(2)'))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
only = $(strip $(foreach file,$(1),$(if $(ONLY),$(if $(strip $(foreach word,$(ONLY),$(findstring $(word),$(file)))),$(file)),$(file))))

C_SOURCES := $(call find,lib cli tests samples,*.c)
LIB_OBJECTS := $(call objects,$(filter lib/%,$(C_SOURCES)))
CLI_OBJECTS := $(call objects,$(filter cli/%,$(C_SOURCES)))
SUPPORT_OBJECTS := $(call objects,$(filter tests/support/%,$(C_SOURCES)))
TEST_SOURCES := $(call find,tests,test_*.c)
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%)
TEST_SCRIPTS := $(call find,tests,test_*.sh)
SAMPLE_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(filter samples/%,$(C_SOURCES)))
MAN_PAGES := $(wildcard man/*.[1-9])

# ---- Flags ----

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
	-Wcast-qual -Wformat=2 -Wundef -Wvla -Wwrite-strings
SANITIZER_FLAGS = $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)

# These follow CFLAGS because the geometry needs them: a fused multiply-add makes cross(v, v) nonzero.
MATH_FLAGS := -fno-fast-math -ffp-contract=off -fno-math-errno

# Asked of pkg-config only when a recipe runs, which is after `make deps`.
CJSON_CFLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags libcjson))
CJSON_LIBS = $(shell $(PKG_CONFIG) --libs libcjson)
CMOCKA_CFLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags cmocka))
CMOCKA_LIBS = $(shell $(PKG_CONFIG) --libs cmocka)

POSIX := -D_XOPEN_SOURCE=700
FLAGS_lib = -Ilib -fPIC -fvisibility=hidden -fno-semantic-interposition
FLAGS_cli = -Icli -Ilib $(POSIX) -pthread $(CJSON_CFLAGS)
FLAGS_tests = -Itests $(FLAGS_cli) $(CMOCKA_CFLAGS)
FLAGS_samples = -Ilib $(POSIX)
flags_for = -std=c11 $(FLAGS_$(firstword $(subst /, ,$(1))))

LINK = $(CC) $(CFLAGS) $(SANITIZER_FLAGS) $(LDFLAGS)

# ---- The tool and the libraries ----

SONAME := libcollide.so.$(MAJOR)
SHARED := libcollide.so.$(VERSION)

all: $(BUILD)/collide $(BUILD)/libcollide.a $(BUILD)/libcollide.so

# With `deps` among the goals everything waits for it, so that -j is safe.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))
NEEDS_lib := $(AFTER_DEPS)
NEEDS_samples := $(AFTER_DEPS)
NEEDS_cli := have-cjson
NEEDS_tests := have-cjson have-cmocka

$(BUILD)/obj/%.o: %.c Makefile | $$(NEEDS_$$(firstword $$(subst /, ,$$*)))
	@mkdir -p $(@D)
	$(CC) $(call flags_for,$<) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(MATH_FLAGS) $(SANITIZER_FLAGS) -MMD -MP -c $< -o $@

-include $(patsubst %.o,%.d,$(call objects,$(C_SOURCES)))

$(BUILD)/collide: $(CLI_OBJECTS) $(LIB_OBJECTS)
	$(LINK) -pthread $^ $(CJSON_LIBS) -lm $(LDLIBS) -o $@

# One object whose hidden symbols are made local, so that a static link sees only the public names too.
$(BUILD)/obj/libcollide.o: $(LIB_OBJECTS)
	$(CC) $(CFLAGS) $(if $(filter -flto%,$(CFLAGS)),$(LTO_TO_MACHINE_CODE)) -r -nostdlib $^ -o $@
	$(OBJCOPY) --localize-hidden $@
LTO_TO_MACHINE_CODE = $(if $(findstring clang,$(shell $(CC) --version)),,-flinker-output=nolto-rel)

$(BUILD)/libcollide.a: $(BUILD)/obj/libcollide.o

$(BUILD)/%.a:
	@rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/$(SHARED): $(LIB_OBJECTS)
	$(LINK) -shared -Wl,-soname,$(SONAME) $^ -lm $(LDLIBS) -o $@

$(BUILD)/libcollide.so: $(BUILD)/$(SHARED)
	ln -sf $(SHARED) $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $@

clean:
	rm -rf $(BUILD)

# ---- System packages ----

deps:
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' sh .make/deps.sh

have-cjson have-cmocka: have-%: | $(AFTER_DEPS)
	@PKG_CONFIG='$(PKG_CONFIG)' sh .make/deps.sh --require $*

# ---- Samples ----

$(SAMPLE_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/libcollide.a
	@mkdir -p $(@D)
	$(LINK) $^ -lm $(LDLIBS) -o $@

samples: $(SAMPLE_PROGRAMS)

demo: $(BUILD)/collide
	@PATH='$(abspath $(BUILD))':"$$PATH" sh samples/demo.sh

# The README's picture.
picture: $(BUILD)/collide
	$< scene --quiet --svg samples/level/level.svg samples/level/level.tmj

toy: $(BUILD)/samples/shooter/toy
	@$<

# ---- Tests ----

# Archives, so that a test links only the parts it uses.
TEST_ARCHIVES := $(BUILD)/obj/support.a $(BUILD)/obj/cli.a $(BUILD)/obj/lib.a
$(BUILD)/obj/support.a: $(SUPPORT_OBJECTS)
$(BUILD)/obj/cli.a: $(filter-out %/cli/main.o,$(CLI_OBJECTS))
$(BUILD)/obj/lib.a: $(LIB_OBJECTS)

helpers_beside = $(call objects,$(filter-out $(TEST_SOURCES),$(wildcard $(dir $(1))*.c)))

$(TEST_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $$(call helpers_beside,$$*) $(TEST_ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) $(TEST_LDFLAGS) -pthread $^ $(CMOCKA_LIBS) $(CJSON_LIBS) -lm $(LDLIBS) -o $@

$(BUILD)/tests/allocation/%: TEST_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free

CHOSEN_PROGRAMS := $(call only,$(TEST_PROGRAMS))
CHOSEN_SCRIPTS := $(call only,$(TEST_SCRIPTS))

test-programs: $(CHOSEN_PROGRAMS) $(if $(CHOSEN_SCRIPTS),$(BUILD)/collide $(BUILD)/libcollide.a samples)

test: test-programs
	@BUILD='$(BUILD)' SANITIZE='$(SANITIZE)' CC='$(CC)' bash tests/support/run.sh $(CHOSEN_PROGRAMS) $(CHOSEN_SCRIPTS)

$(BUILD)/stress: $(call objects,$(filter tests/stress/%,$(C_SOURCES))) $(BUILD)/obj/support.a $(BUILD)/obj/lib.a
	$(LINK) $^ -lm $(LDLIBS) -o $@

stress: $(BUILD)/stress
	@$<

# ---- Lint ----

STYLED := $(call only,$(C_SOURCES) $(call find,lib cli tests samples,*.h) $(call find,tests,*.cpp))
SCRIPTS := $(call only,$(call find,.ci .make tests samples,*.sh) $(call find,cli,*.bash) $(wildcard .ci/run))
LINT_STAMPS := $(patsubst %.c,$(BUILD)/lint/%.ok,$(call only,$(C_SOURCES)))

lint: lint-style lint-shell lint-man $(LINT_STAMPS)

lint-style:
	$(if $(STYLED),clang-format --dry-run --Werror $(STYLED))

lint-shell:
	$(if $(SCRIPTS),shellcheck --external-sources $(SCRIPTS))

# Which other manuals are installed is no fault of ours.
lint-man:
	$(if $(call only,$(MAN_PAGES)),! mandoc -Tlint $(call only,$(MAN_PAGES)) 2>&1 | grep -vE 'referenced manual not found|outdated mandoc.db')

# gcc compiles for real, as some of its warnings need the optimiser; clang-tidy reports clang's warnings.
$(BUILD)/lint/%.ok: %.c .clang-tidy Makefile | have-cjson have-cmocka
	@mkdir -p $(@D)
	@echo lint $<
	@gcc $(call flags_for,$<) $(WARNINGS) -Werror -O2 -MMD -MP -MT $@ -MF $(@:.ok=.d) -S $< -o /dev/null
	@clang-tidy --quiet $< -- $(call flags_for,$<) $(WARNINGS) -fno-caret-diagnostics
	@touch $@

-include $(LINT_STAMPS:.ok=.d)

format:
	clang-format -i $(STYLED)

include .make/install.mk
-include tests/bench/bench.mk tests/fuzz/fuzz.mk
