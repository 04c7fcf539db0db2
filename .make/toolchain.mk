# What the compiler builds for, and the tools and libraries that go with it. All of it follows from CC.
#
# Each question is put when a recipe first needs the answer, which is after `make deps`, and only once.

# $(call once,NAME,VALUE), as the whole value of NAME
once = $(eval $(1) := $$(2))$($(1))

# The compiler's own macros tell, so that -m32 counts too.
IS_I386 = $(call once,IS_I386,$(filter __i386__,$(shell $(CC) $(CFLAGS) -dM -E -x c /dev/null 2>/dev/null)))

# On x86, gcc clears a struct with `rep stos`, which takes longer to start than memset takes in all.
if_accepted = $(shell $(CC) $(CFLAGS) -Werror $(1) -E -x c /dev/null >/dev/null 2>&1 && echo $(1))
TUNING = $(call once,TUNING,$(call if_accepted,-mstringop-strategy=libcall))

# Without the vendor, as Debian spells the prefix of its cross tools.
triplet_of = $(subst -pc-,-,$(subst -unknown-,-,$(shell $(1) -dumpmachine 2>/dev/null)))
TRIPLET = $(call once,TRIPLET,$(patsubst x86_64-%,$(if $(IS_I386),i686,x86_64)-%,$(call triplet_of,$(CC) $(CFLAGS))))
CROSS_PREFIX = $(addsuffix -,$(filter-out $(call triplet_of,cc),$(TRIPLET)))

binutil = $(or $(shell $(CC) -print-prog-name=$(1) 2>/dev/null),$(1))
OBJCOPY ?= $(call binutil,objcopy)
ifeq ($(origin AR),default)
AR = $(call binutil,ar)
endif
PKG_CONFIG ?= $(call once,PKG_CONFIG,$(if $(shell command -v $(CROSS_PREFIX)pkg-config; :),$(CROSS_PREFIX))pkg-config)

package_cflags = $(if $(1),$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1))))
package_libs = $(if $(1),$(shell $(PKG_CONFIG) --libs $(1)))

# ---- The tool's optional libraries ----

OPTIONAL := expat zlib zstd fontconfig freetype
ifneq ($(filter-out $(OPTIONAL),$(WITHOUT)),)
$(error WITHOUT takes any of: $(OPTIONAL). Found: $(WITHOUT))
endif
WANTED := $(filter-out $(WITHOUT),$(OPTIONAL))

DEPS = CC='$(CC)' CFLAGS='$(CPPFLAGS) $(CFLAGS) $(LDFLAGS)' PKG_CONFIG='$(PKG_CONFIG)' sh .make/deps.sh
FOUND = $(call once,FOUND,$(shell $(DEPS) --found $(WANTED)))

MACRO_expat := -DHAVE_EXPAT
MACRO_zlib := -DHAVE_ZLIB
MACRO_zstd := -DHAVE_ZSTD
MACRO_fontconfig := -DHAVE_FONTCONFIG
MACRO_freetype := -DHAVE_FREETYPE
CLI_PACKAGES = libcjson $(patsubst freetype,freetype2,$(patsubst zstd,libzstd,$(FOUND)))

# The tool opens these when it first meets text, so only their headers are used here.
OPENED_LATE := fontconfig freetype2
LINK_FLAGS = $(call package_libs,$(filter-out $(OPENED_LATE),$(CLI_PACKAGES))) -ldl

CLI_CFLAGS = $(call once,CLI_CFLAGS,$(call package_cflags,$(CLI_PACKAGES)) $(foreach name,$(FOUND),$(MACRO_$(name))))

# Loading three more shared libraries adds a third to the time of a one-line query, so their archives are
# linked where the system has them.
archive_of = $(filter /%,$(shell $(CC) $(CFLAGS) -print-file-name=$(patsubst -l%,lib%.a,$(1)) 2>/dev/null))
library_for = $(or $(if $(SHARED_DEPS),,$(if $(filter -lexpat -lz -lzstd,$(1)),$(call archive_of,$(1)))),$(1))
CLI_LIBS = $(call once,CLI_LIBS,$(foreach flag,$(LINK_FLAGS),$(call library_for,$(flag))))
CJSON_LIBS = $(call package_libs,libcjson)
CMOCKA_CFLAGS = $(call once,CMOCKA_CFLAGS,$(call package_cflags,cmocka))
CMOCKA_LIBS = $(call once,CMOCKA_LIBS,$(call package_libs,cmocka))

# ---- System packages ----

.PHONY: deps have-cjson have-cmocka FORCE

# With `deps` among the goals everything waits for it, so that -j is safe.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

# It may be about to install the compiler, so it asks nothing of it that `once` would remember.
deps:
	@CC='$(CC)' PKG_CONFIG='$(if $(filter file,$(origin PKG_CONFIG)),pkg-config,$(PKG_CONFIG))' sh .make/deps.sh $(WANTED)

have-cjson have-cmocka: have-%: | $(AFTER_DEPS)
	@$(DEPS) --require $*

# ---- Choices that objects depend on ----

# Each is a file that is written only when its text changes.
remember = mkdir -p $(@D) && { [ "$$(cat $@ 2>/dev/null)" = '$(strip $(1))' ] || echo '$(strip $(1))' >$@; }

$(BUILD)/config/target: FORCE | $(AFTER_DEPS)
	@$(call remember,$(TRIPLET) sanitize=$(SANITIZE) assertions=$(ASSERTIONS))

# The shell tests read this one too.
$(BUILD)/config/libraries: FORCE | have-cjson
	@$(call remember,with $(FOUND))
