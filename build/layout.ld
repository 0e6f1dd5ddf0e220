/* How the x86-64 Linux executable is laid out. */
SECTIONS {
    /* Unwind tables are a twelfth of it. It aborts at a panic and has no symbols, so nothing reads them. */
    /DISCARD/ : { *(.eh_frame) }

    /* The system maps code in runs of 64 KB, so code that a solo game never calls is kept apart from the rest.
       A pattern that no longer matches only costs some memory. */
    .text.network : {
        *(.text.*iroh* .text.*noq* .text.*rustls* .text.*webpki* .text.*4ring* .text.*ring_core* .text.*curve25519*
          .text.*argon2* .text.*tokio* .text.*futures* .text.*netlink* .text.*netdev* .text.*netwatch* .text.*dns*
          .text.*hyper* .text.*reqwest* .text.*2h2* .text.*h2..* .text.*4http* .text.*http..* .text.*3url*
          .text.*ochimono3net* .text.*ochimono..net..*)
    }
} INSERT AFTER .text;
