# make install, uninstall and dist.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
PKGCONFIGDIR ?= $(LIBDIR)/pkgconfig
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions
INSTALL ?= install

.PHONY: install uninstall dist

man_dir = $(MANDIR)/man$(subst .,,$(suffix $(1)))

# $(call each_installed,ACTION) calls ACTION with the mode, source, folder and name of every installed file.
define each_installed
$(call $(1),755,$(BUILD)/collide,$(BINDIR),collide)
$(call $(1),644,$(BUILD)/libcollide.a,$(LIBDIR),libcollide.a)
$(call $(1),644,$(BUILD)/$(SHARED),$(LIBDIR),$(SHARED))
$(call $(1),644,lib/collide.h,$(INCLUDEDIR),collide.h)
$(call $(1),644,$(BUILD)/collide.pc,$(PKGCONFIGDIR),collide.pc)
$(call $(1),644,cli/collide.bash,$(COMPLETIONDIR),collide)
$(foreach page,$(MAN_PAGES),$(call $(1),644,$(page),$(call man_dir,$(page)),$(notdir $(page))) &&) true
endef

install_file = (umask 022 && mkdir -p '$(DESTDIR)$(3)') && $(INSTALL) -m $(1) $(2) '$(DESTDIR)$(3)/$(4)'
remove_file = rm -f '$(DESTDIR)$(3)/$(4)'

# Without this the loader does not see a new library in /usr/local/lib. A staged install leaves it to the packager.
REFRESH_LOADER = $(if $(DESTDIR),,@if [ "$$(id -u)" -eq 0 ] && command -v $(LDCONFIG) >/dev/null; then $(LDCONFIG); fi)
LDCONFIG ?= ldconfig

# Written at each install, as the folders may differ from the last time.
.PHONY: $(BUILD)/collide.pc
$(BUILD)/collide.pc: .make/collide.pc.in
	@mkdir -p $(@D) && rm -f $@
	sed -e 's|@PREFIX@|$(PREFIX)|' -e 's|@VERSION@|$(VERSION)|' \
		-e 's|@LIBDIR@|$(subst $(PREFIX)/,$${prefix}/,$(LIBDIR))|' \
		-e 's|@INCLUDEDIR@|$(subst $(PREFIX)/,$${prefix}/,$(INCLUDEDIR))|' $< >$@

install: all $(BUILD)/collide.pc
	$(call say,install,$(DESTDIR)$(PREFIX))
	$(call each_installed,install_file)
	ln -sf $(SHARED) '$(DESTDIR)$(LIBDIR)/$(SONAME)'
	ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/libcollide.so'
	$(REFRESH_LOADER)

uninstall:
	$(call say,remove,collide from $(DESTDIR)$(PREFIX))
	$(call each_installed,remove_file)
	rm -f '$(DESTDIR)$(LIBDIR)/$(SONAME)' '$(DESTDIR)$(LIBDIR)/libcollide.so'
	$(REFRESH_LOADER)

DIST := collide-$(VERSION)

dist:
	$(call say,archive,$(BUILD)/$(DIST).tar.gz)
	rm -rf $(BUILD)/$(DIST)
	mkdir -p $(BUILD)/$(DIST)
	cp -R cli lib man samples tests Makefile README.md .ci .make .clang-format .clang-tidy $(BUILD)/$(DIST)
	tar -C $(BUILD) --owner=0 --group=0 --numeric-owner -czf $(BUILD)/$(DIST).tar.gz $(DIST)
	rm -rf $(BUILD)/$(DIST)
