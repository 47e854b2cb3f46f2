import org.jspecify.annotations.NullMarked;

/** Tools on top of the contract: simulator backends, playback, the NaN guard and the conformance kit. */
@NullMarked
@SuppressWarnings("module") // the modules that are exported to are built later
module dev.canter.env {
    requires transitive dev.canter.env.contract;
    requires jdk.management;
    requires static org.jspecify;

    exports dev.canter.env.conformance;
    exports dev.canter.env.guard;
    exports dev.canter.env.math to
            dev.canter.backends,
            dev.canter.backends.navigation;
    exports dev.canter.env.play;
    exports dev.canter.env.robot;
    exports dev.canter.env.secrets to
            dev.canter.apps,
            dev.canter.trainer;
    exports dev.canter.env.settings to
            dev.canter.apps,
            dev.canter.backends,
            dev.canter.backends.navigation,
            dev.canter.gpu,
            dev.canter.policy,
            dev.canter.trainer,
            dev.canter.trainer.ver;
    exports dev.canter.env.sim;
    exports dev.canter.env.install to
            dev.canter.backends,
            dev.canter.gpu;

    uses dev.canter.env.play.Display;
    uses dev.canter.env.play.VideoEncoder;
    uses dev.canter.env.scene.Renderer;

    provides dev.canter.common.internal.Redactor.Rules with
            dev.canter.env.secrets.SecretFilter;
}
