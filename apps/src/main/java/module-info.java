import org.jspecify.annotations.NullMarked;

/** The command line, with its presets and benchmarks. */
@NullMarked
module dev.canter.apps {
    requires dev.canter.backends;
    requires dev.canter.backends.navigation;
    requires dev.canter.gpu;
    requires dev.canter.trainer.ppo;
    requires dev.canter.trainer.ver;
    requires dev.canter.transport;
    requires com.fasterxml.jackson.databind;
    requires info.picocli;
    requires static org.jspecify;

    opens dev.canter.apps to
            info.picocli;
}
