# make                the tool and both libraries, in build/
# make deps           install the missing system packages; combines with any goal: make deps test
# make demo           run the tool on the samples
# make picture        draw the README's picture again
# make samples        build the C samples; make toy plays the platformer, or with TOY=shooter/toy the shooter
# make test           run the tests; ONLY=tests/cli runs those whose path contains a word, SKIP=... the others
# make test-limits    the slow tests of size and memory limits, in tests/limits
# make stress         hold a million random pairs, or PAIRS=N, to the laws, and look for flaws in as many more
# make stress-laws    the laws alone; FIRST=N resumes at a case. stress-times times pairs without assertions
# make lint, format   check, or apply, the code style; ONLY works here too
# make install        honours PREFIX, DESTDIR, CC and CFLAGS; so does uninstall
# make dist, clean
#
# V=1                 print the commands
# -j1                 use one core, and not all
# WITHOUT='zlib zstd' leave out any of expat, zlib, zstd, fontconfig and freetype, which are otherwise used if found
# SHARED_DEPS=1       link the first three as shared libraries, as a package should; the tool then starts more slowly
# ASSERTIONS=1        assert the library's invariants in all that is built, not only in the tests
# CC=i686-linux-gnu-gcc, or any other cross compiler, brings its own ar, objcopy and pkg-config.
#
# A second build can sit beside the first: make test BUILD=build/asan SANITIZE=address,undefined

BUILD ?= build
CFLAGS ?= -O2 -g
ASSERTIONS ?= $(if $(SANITIZE),1)

VERSION := $(shell sed -n 's/.*COLLIDE_VERSION "\(.*\)"/\1/p' lib/collide.h)
MAJOR := $(firstword $(subst ., ,$(VERSION)))

.PHONY: all clean demo samples toy test test-cases test-programs test-limits stress stress-laws stress-times picture
.PHONY: lint lint-style lint-shell lint-man format
.DELETE_ON_ERROR:
.SECONDEXPANSION:
.DEFAULT_GOAL := all

# All cores, unless -j or an outer make says how many, or a goal would undo the work of the next.
ifeq ($(MAKELEVEL)$(filter clean format uninstall,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
endif

# $(call say,VERB,WHAT) is the line that stands for a recipe's commands, and for any later ones with the same words.
ifneq ($(V),1)
ifeq ($(findstring s,$(firstword -$(MAKEFLAGS))),)
say = $(if $(filter $(1):$(2),$(SAID)),,$(eval SAID += $(1):$(2))@printf '  %-7s %s\n' '$(1)' '$(2)')
endif
.SILENT:
endif

include .make/toolchain.mk

# ---- Sources ----

find = $(sort $(shell find $(wildcard $(1)) -name '$(2)'))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
matching = $(foreach file,$(2),$(if $(strip $(foreach word,$(1),$(findstring $(word),$(file)))),$(file)))
only = $(filter-out $(call matching,$(SKIP),$(1)),$(if $(ONLY),$(call matching,$(ONLY),$(1)),$(1)))

C_SOURCES := $(call find,lib cli tests samples,*.c)
LIB_OBJECTS := $(call objects,$(filter lib/%,$(C_SOURCES)))
CLI_OBJECTS := $(call objects,$(filter cli/%,$(C_SOURCES)))
SUPPORT_OBJECTS := $(call objects,$(filter tests/support/%,$(C_SOURCES)))
TEST_SOURCES := $(call find,tests,test_*.c)
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%)
LIMIT_SCRIPTS := $(call find,tests/limits,test_*.sh)
TEST_SCRIPTS := $(filter-out $(LIMIT_SCRIPTS),$(call find,tests,test_*.sh))
SAMPLE_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(filter samples/%,$(C_SOURCES)))
MAN_PAGES := $(wildcard man/*.[1-9])

# ---- Flags ----

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
	-Wcast-qual -Wformat=2 -Wundef -Wvla -Wwrite-strings
SANITIZER_FLAGS = $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)

# These follow CFLAGS because the geometry needs each operation rounded to a double, once: a fused multiply-add
# makes cross(v, v) nonzero, and the x87 unit of 32-bit x86 keeps extra digits in some values and not in others.
MATH_FLAGS = -fno-fast-math -ffp-contract=off -fno-math-errno $(if $(IS_I386),-msse2 -mfpmath=sse)

ASSERT := -DCOLLIDE_ASSERTIONS
POSIX := -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64
FLAGS_lib = -Ilib -fPIC -fvisibility=hidden -fno-semantic-interposition
FLAGS_cli = -Icli -Ilib $(POSIX) -pthread $(CLI_CFLAGS)
FLAGS_tests = -Itests $(ASSERT) $(FLAGS_cli) $(CMOCKA_CFLAGS)
FLAGS_samples = -Ilib $(POSIX)
top_folder = $(firstword $(subst /, ,$(1)))
flags_for = -std=c11 $(FLAGS_$(call top_folder,$(1)))

# What an object depends on besides its source and headers, by its top folder.
SETTINGS := Makefile .make/toolchain.mk $(BUILD)/config/target
SETTINGS_cli := $(BUILD)/config/libraries
SETTINGS_tests := $(BUILD)/config/libraries
NEEDS_tests := have-cmocka

# $(call compile,MORE_FLAGS)
define compile
$(call say,compile,$(call top_folder,$<)/)
@mkdir -p $(@D)
$(CC) $(call flags_for,$<) $(1) $(WARNINGS) $(CPPFLAGS) $(TUNING) $(CFLAGS) $(MATH_FLAGS) $(SANITIZER_FLAGS) -MMD -MP -c $< -o $@
endef

# $(call link,FLAGS_AND_LIBRARIES)
define link
$(call say,link,$(if $(filter $(BUILD)/tests/% $(BUILD)/samples/%,$@),$(BUILD)/$(call top_folder,$(@:$(BUILD)/%=%))/,$@))
@mkdir -p $(@D)
$(CC) $(CFLAGS) $(SANITIZER_FLAGS) $(LDFLAGS) $^ $(1) -lm $(LDLIBS) -o $@
endef

# ---- The tool and the libraries ----

SONAME := libcollide.so.$(MAJOR)
SHARED := libcollide.so.$(VERSION)

all: $(BUILD)/collide $(BUILD)/libcollide.a $(BUILD)/libcollide.so

$(BUILD)/obj/%.o: %.c $(SETTINGS) $$(SETTINGS_$$(call top_folder,$$*)) | $$(NEEDS_$$(call top_folder,$$*))
	$(call compile,$(if $(ASSERTIONS),$(ASSERT)))

-include $(patsubst %.o,%.d,$(call objects,$(C_SOURCES)))

# What a one-line query runs is linked together, so that it waits for fewer pages.
AT_START := cli/main cli/base/ cli/usage/ cli/output/ commands/batch commands/pairs scene/loader source/selection \
	scene/spaces cli/shape/ canvas spec/build spec/check spec/finish shape/shape stored_outline \
	query/status lib/pair/ lib/kernel/

$(BUILD)/collide: $(call matching,$(AT_START),$(CLI_OBJECTS) $(LIB_OBJECTS)) $(CLI_OBJECTS) $(LIB_OBJECTS)
	$(call link,-pthread $(CLI_LIBS))

# One object whose hidden symbols are made local, so that a static link sees only the public names too.
# Its section groups go: a linker keeps one copy of each, and local names must not point into a discarded one.
$(BUILD)/obj/libcollide.o: $(LIB_OBJECTS)
	$(CC) $(CFLAGS) $(if $(filter -flto%,$(CFLAGS)),$(LTO_TO_MACHINE_CODE)) -r -nostdlib $^ -o $@
	$(OBJCOPY) --localize-hidden --remove-section=.group $@
LTO_TO_MACHINE_CODE = $(if $(findstring clang,$(shell $(CC) --version)),,-flinker-output=nolto-rel)

$(BUILD)/libcollide.a: $(BUILD)/obj/libcollide.o

$(BUILD)/%.a:
	$(if $(filter $(BUILD)/obj/%,$@),,$(call say,archive,$@))
	@mkdir -p $(@D) && rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/$(SHARED): $(LIB_OBJECTS)
	$(call link,-shared -Xlinker -soname=$(SONAME))

$(BUILD)/libcollide.so: $(BUILD)/$(SHARED)
	ln -sf $(SHARED) $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $@

clean:
	rm -rf $(BUILD)

# ---- Samples ----

$(SAMPLE_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/libcollide.a
	$(call link)

samples: $(SAMPLE_PROGRAMS)

demo: $(BUILD)/collide
	@PATH='$(abspath $(BUILD))':"$$PATH" sh samples/demo.sh

# The README's picture.
picture: $(BUILD)/collide
	$< scene --quiet --svg samples/level/level.svg samples/level/level.tmj
	$< reach --quiet -a layer=walls --from class=spawn -b class=coin --svg samples/level/dungeon.svg \
		samples/level/dungeon.tmj circle:0,0,10

TOY ?= platformer
toy: $(BUILD)/samples/$(TOY)
	@$<

# ---- Tests ----

# The tests run on a copy of the library that asserts its invariants, and on a tool linked to that copy.
CHECKED := $(BUILD)/checked
CHECKED_OBJECTS := $(if $(ASSERTIONS),$(LIB_OBJECTS),$(LIB_OBJECTS:$(BUILD)/obj/%=$(CHECKED)/%))

$(CHECKED)/%.o: %.c $(SETTINGS)
	$(call compile,$(ASSERT))

-include $(CHECKED_OBJECTS:.o=.d)

$(CHECKED)/collide: $(CLI_OBJECTS) $(CHECKED_OBJECTS)
	$(call link,-pthread $(CLI_LIBS))

# Archives, so that a test links only the parts it uses.
TEST_ARCHIVES := $(BUILD)/obj/support.a $(BUILD)/obj/cli.a $(BUILD)/obj/lib.a
$(BUILD)/obj/support.a: $(SUPPORT_OBJECTS)
$(BUILD)/obj/cli.a: $(filter-out %/cli/main.o,$(CLI_OBJECTS))
$(BUILD)/obj/lib.a: $(CHECKED_OBJECTS)

helpers_beside = $(call objects,$(filter-out $(TEST_SOURCES),$(wildcard $(dir $(1))*.c)))

$(TEST_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $$(call helpers_beside,$$*) $(TEST_ARCHIVES)
	$(call link,$(TEST_LDFLAGS) -pthread $(CMOCKA_LIBS) $(CLI_LIBS))

$(BUILD)/tests/allocation/%: TEST_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free

CHOSEN_PROGRAMS := $(call only,$(TEST_PROGRAMS))
CHOSEN_SCRIPTS := $(call only,$(TEST_SCRIPTS))
CASE_SCRIPTS := $(filter tests/cases/%,$(CHOSEN_SCRIPTS))

# $(call run_tests,TOOL,TESTS)
run_tests = @BUILD='$(BUILD)' COLLIDE='$(abspath $(1))' SANITIZE='$(SANITIZE)' CC='$(CC)' bash tests/support/run.sh $(2)

test-programs: $(CHOSEN_PROGRAMS) $(if $(CHOSEN_SCRIPTS),$(CHECKED)/collide all samples)

# The case files need only the tool, so they run while the rest is still being built.
test-cases: $(if $(CASE_SCRIPTS),$(CHECKED)/collide)
	$(if $(CASE_SCRIPTS),$(call run_tests,$<,--no-summary $(CASE_SCRIPTS)))

test: test-cases test-programs
	$(call run_tests,$(CHECKED)/collide,$(CHOSEN_PROGRAMS) $(filter-out $(CASE_SCRIPTS),$(CHOSEN_SCRIPTS)) --done $(CASE_SCRIPTS))

# The limits are promised of the tool that is installed.
test-limits: $(BUILD)/collide
	$(call run_tests,$<,$(call only,$(LIMIT_SCRIPTS)))

STRESS_OBJECTS := $(call objects,$(filter-out %/laws.c,$(filter tests/stress/%,$(C_SOURCES)))) $(BUILD)/obj/support.a
$(CHECKED)/stress: $(STRESS_OBJECTS) $(CHECKED_OBJECTS)
$(BUILD)/stress: $(STRESS_OBJECTS) $(LIB_OBJECTS)
$(CHECKED)/stress $(BUILD)/stress:
	$(call link)

$(CHECKED)/laws: $(call objects,tests/stress/laws.c) $(call helpers_beside,tests/property/) $(TEST_ARCHIVES)
	$(call link,$(CMOCKA_LIBS))

stress-laws: $(CHECKED)/laws
	@bash tests/stress/laws.sh $<

stress: $(CHECKED)/stress stress-laws
stress-times: $(BUILD)/stress
stress stress-times:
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
# Only the second sees the library's assertions, so that the code is checked with and without them.
$(BUILD)/lint/%.ok: %.c .clang-tidy $(SETTINGS) $$(SETTINGS_$$(call top_folder,$$*)) | $$(NEEDS_$$(call top_folder,$$*))
	$(call say,lint,$(call top_folder,$<)/)
	@mkdir -p $(@D)
	gcc $(call flags_for,$<) $(WARNINGS) -Werror -O2 -MMD -MP -MT $@ -MF $(@:.ok=.d) -S $< -o /dev/null
	clang-tidy --quiet $< -- $(call flags_for,$<) $(ASSERT) $(WARNINGS) -fno-caret-diagnostics
	@touch $@

-include $(LINT_STAMPS:.ok=.d)

format:
	clang-format -i $(STYLED)

include .make/install.mk
include $(wildcard tests/*/*.mk)
