import org.jspecify.annotations.NullMarked;

/** The entry point of the library, and what all trainers share. */
@NullMarked
@SuppressWarnings("module") // the modules that are exported to are built later
module dev.canter.trainer {
    requires transitive dev.canter.env;
    requires transitive dev.canter.policy;
    requires transitive dev.canter.reporting;
    requires dev.canter.transport;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires com.fasterxml.jackson.dataformat.yaml;
    requires commons.math3;
    requires jdk.management;
    requires jdk.unsupported; // signals
    requires org.yaml.snakeyaml;
    requires static org.jspecify;

    exports dev.canter.trainer;
    exports dev.canter.trainer.config;
    exports dev.canter.trainer.eval;
    exports dev.canter.trainer.spi;
    exports dev.canter.trainer.folder to
            dev.canter.apps;
    exports dev.canter.trainer.support to
            dev.canter.apps,
            dev.canter.trainer.ppo,
            dev.canter.trainer.ver;
    exports dev.canter.trainer.run to
            dev.canter.apps;
    exports dev.canter.trainer.watch to
            dev.canter.apps;
    exports dev.canter.trainer.yaml to
            dev.canter.apps;

    // Settings are bound to records by reflection, and not all of them are public.
    opens dev.canter.trainer.config to
            dev.canter.env;
    opens dev.canter.trainer.yaml to
            dev.canter.env;

    // The messages to worker processes are package-private records, which are written as JSON.
    opens dev.canter.trainer.workers to
            com.fasterxml.jackson.databind;
    // Messages between ranks are records.
    opens dev.canter.trainer to
            com.fasterxml.jackson.databind;
    opens dev.canter.trainer.run to
            com.fasterxml.jackson.databind;

    uses dev.canter.env.EnvFactory;
    uses dev.canter.trainer.spi.TrainerFactory;

    provides dev.canter.env.play.VideoEncoder with
            dev.canter.trainer.scoring.Mp4Encoder;
    provides dev.canter.common.internal.CallTracker.Provider with
            dev.canter.trainer.watch.ThreadCallTracker.Lookup;
}
