import org.jspecify.annotations.NullMarked;

/** The storage, updater and agent manager that train a network, and its export to ONNX. */
@NullMarked
@SuppressWarnings("module") // the modules that are exported to are built later
module dev.canter.policy {
    requires transitive dev.canter.env;
    requires transitive dev.canter.inference;
    requires com.fasterxml.jackson.databind;
    requires commons.math3;
    requires static com.google.protobuf;
    requires static com.microsoft.onnxruntime;
    requires static org.jspecify;

    exports dev.canter.policy.agent;
    exports dev.canter.policy.agent.internal to
            dev.canter.trainer,
            dev.canter.trainer.ppo,
            dev.canter.trainer.ver;
    exports dev.canter.policy.compute to
            dev.canter.apps,
            dev.canter.gpu,
            dev.canter.trainer,
            dev.canter.trainer.ppo,
            dev.canter.trainer.ver;
    exports dev.canter.policy.learning;
    exports dev.canter.policy.onnx;
    exports dev.canter.policy.pretrained to
            dev.canter.trainer;
    exports dev.canter.policy.ppo to
            dev.canter.gpu;

    uses dev.canter.policy.agent.AgentManagerFactory;
    uses dev.canter.policy.compute.DeviceProvider;

    provides dev.canter.policy.agent.AgentManagerFactory with
            dev.canter.policy.agent.SingleAgentManager.Factory;
    provides dev.canter.policy.network.CustomPolicies.Loader with
            dev.canter.policy.factory.AgentPolicyLoader;
    provides dev.canter.policy.spec.PolicyFactory with
            dev.canter.policy.factory.ActorCritic,
            dev.canter.policy.factory.PointNavBaselinePolicy,
            dev.canter.policy.factory.PointNavResNetPolicy;
}
