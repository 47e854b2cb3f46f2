import org.jspecify.annotations.NullMarked;

/** Describes, stores and runs policy networks: kernels, layers, checkpoints, and {@code TrainedPolicy} to act with. */
@NullMarked
@SuppressWarnings("module") // the modules that are exported to are built later
module dev.canter.inference {
    requires transitive dev.canter.env.contract;
    requires com.fasterxml.jackson.databind;
    requires commons.math3;
    requires jdk.management;
    requires static jdk.incubator.vector;
    requires static org.jspecify;

    exports dev.canter.policy;
    exports dev.canter.policy.checkpoint;
    exports dev.canter.policy.checkpoint.internal to
            dev.canter.trainer;
    exports dev.canter.policy.config;
    exports dev.canter.policy.deploy;
    exports dev.canter.policy.distribution to
            dev.canter.gpu,
            dev.canter.policy;
    exports dev.canter.policy.kernel;
    exports dev.canter.policy.kernel.internal to
            dev.canter.policy;
    exports dev.canter.policy.layer;
    exports dev.canter.policy.memory to
            dev.canter.policy;
    exports dev.canter.policy.network to
            dev.canter.apps,
            dev.canter.gpu,
            dev.canter.policy,
            dev.canter.trainer,
            dev.canter.trainer.ver;
    exports dev.canter.policy.spec;
    exports dev.canter.policy.stats to
            dev.canter.gpu,
            dev.canter.policy;
    exports dev.canter.policy.vision;

    uses dev.canter.policy.layer.LayerType;
    uses dev.canter.policy.network.CustomPolicies.Loader;
    uses dev.canter.policy.spec.PolicyFactory;
}
