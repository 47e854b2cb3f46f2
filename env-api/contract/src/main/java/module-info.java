import org.jspecify.annotations.NullMarked;

/** What a simulator implements, and the few things that every other module shares. */
@NullMarked
@SuppressWarnings("module") // the modules that are exported to are built later
module dev.canter.env.contract {
    requires jdk.management;
    requires static org.jspecify;

    exports dev.canter.common;
    exports dev.canter.common.cpu to
            dev.canter.env,
            dev.canter.trainer,
            dev.canter.transport;
    exports dev.canter.common.files to
            dev.canter.apps,
            dev.canter.backends,
            dev.canter.backends.navigation,
            dev.canter.env,
            dev.canter.inference,
            dev.canter.policy,
            dev.canter.reporting,
            dev.canter.trainer;
    exports dev.canter.common.internal to
            dev.canter.apps,
            dev.canter.backends,
            dev.canter.backends.navigation,
            dev.canter.env,
            dev.canter.gpu,
            dev.canter.inference,
            dev.canter.policy,
            dev.canter.reporting,
            dev.canter.trainer,
            dev.canter.trainer.ver,
            dev.canter.transport;
    exports dev.canter.common.validation to
            dev.canter.apps,
            dev.canter.backends,
            dev.canter.backends.navigation,
            dev.canter.env,
            dev.canter.inference,
            dev.canter.policy,
            dev.canter.trainer,
            dev.canter.trainer.ppo,
            dev.canter.trainer.ver;
    exports dev.canter.config;
    exports dev.canter.env;
    exports dev.canter.env.scene;
    exports dev.canter.env.space;

    uses dev.canter.common.cpu.ThreadPinner;
    uses dev.canter.common.internal.CallTracker.Provider;
    uses dev.canter.common.internal.Redactor.Rules;
    uses dev.canter.config.Variants;
    uses dev.canter.env.scene.Renderer;
}
