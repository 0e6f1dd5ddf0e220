/* How the x86-64 Linux executable is laid out. */
SECTIONS {
    /* Unwind tables are a twelfth of it. It aborts at a panic and has no symbols, so nothing reads them. */
    /DISCARD/ : { *(.eh_frame) }

    /* The system maps code in runs of 64 KB or more, so code that a solo game hardly calls is kept apart from the rest.
       A pattern that no longer matches only costs some memory. */
    .text.apart : {
        /* The network. */
        *(.text.*iroh* .text.*noq* .text.*rustls* .text.*webpki* .text.*4ring* .text.*ring_core* .text.*curve25519*
          .text.*argon2* .text.*tokio* .text.*futures* .text.*netlink* .text.*netdev* .text.*netwatch* .text.*dns*
          .text.*hyper* .text.*reqwest* .text.*2h2* .text.*h2..* .text.*4http* .text.*http..* .text.*3url*
          .text.*sha2* .text.*data_encoding* .text.*5flume* .text.*tracing* .text.*n0_*
          .text.*ochimono3net* .text.*ochimono..net..* .text.*screens*online*)
        *libring-*:*(.text .text.*)
        /* The computer player, the lessons, and the screens that make or review something. */
        *(.text.*ochimono3bot* .text.*ochimono..bot..* .text.*ochimono*coach* .text.*ochimono*exchange*
          .text.*ochimono5learn* .text.*screens*learn* .text.*screens*make* .text.*screens*editor*
          .text.*screens*progress* .text.*screens*re[vp]* .text.*screens*viewer* .text.*cli*bench* .text.*cli*duel*)
        /* Pictures in files, and the system's fonts. */
        *(.text.*3png* .text.*png..* .text.*3gif* .text.*fdeflate* .text.*miniz* .text.*fontdb*
          .text.*ttf_parser*cff* .text.*ttf_parser*gvar*)
        /* Backtraces, and generic code of which most copies serve the above. */
        *(.text.*backtrace* .text.*gimli* .text.*addr2line* .text.*demangle* .text.*3std7process* .text.*slice4sort*
          .text.*mpmc*array* .text.*mpmc*zero* .text.*serde_json*2de* .text.*serde_json..de*)
        /* SDL's own drawing. */
        *:SDL_blend*(.text .text.*) *:SDL_blit_[01a]*(.text .text.*) *:SDL_draw*(.text .text.*)
        *:SDL_render*(.text .text.*) *:*yuv*(.text .text.*) *:SDL_triangle*(.text .text.*)
    }
} INSERT AFTER .text;
