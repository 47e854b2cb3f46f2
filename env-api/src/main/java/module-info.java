import org.jspecify.annotations.NullMarked;

/** The environment contract, and the few things that every other module shares. */
@NullMarked
@SuppressWarnings("module") // the modules that are exported to are built later
module dev.canter.env {
    requires jdk.management;
    requires static org.jspecify;

    exports dev.canter.common;
    exports dev.canter.common.cpu to
            dev.canter.backends,
            dev.canter.trainer;
    exports dev.canter.common.files to
            dev.canter.apps,
            dev.canter.backends,
            dev.canter.policy,
            dev.canter.reporting,
            dev.canter.trainer;
    exports dev.canter.common.internal to
            dev.canter.apps,
            dev.canter.backends,
            dev.canter.policy,
            dev.canter.trainer,
            dev.canter.trainer.ver;
    exports dev.canter.config;
    exports dev.canter.env;
    exports dev.canter.env.conformance;
    exports dev.canter.env.guard;
    exports dev.canter.env.play;
    exports dev.canter.env.robot;
    exports dev.canter.env.scene;
    exports dev.canter.env.sim;
    exports dev.canter.env.space;

    uses dev.canter.env.play.Display;
    uses dev.canter.env.play.VideoEncoder;
    uses dev.canter.env.scene.Renderer;
    uses dev.canter.config.Variants;
}
