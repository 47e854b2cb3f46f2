import org.jspecify.annotations.NullMarked;

/** Rings and counters in memory that processes share, and groups of ranks. */
@NullMarked
@SuppressWarnings("module") // the modules that are exported to are built later
module dev.canter.transport {
    requires dev.canter.env.contract;
    requires static org.jspecify;
    requires org.agrona;

    exports dev.canter.transport to
            dev.canter.apps,
            dev.canter.reporting,
            dev.canter.trainer;
    exports dev.canter.transport.ranks to
            dev.canter.apps,
            dev.canter.trainer;

    provides dev.canter.common.cpu.ThreadPinner with
            dev.canter.transport.LinuxThreadPinner;
}
