package dev.canter.apps.habitat;

import java.util.ArrayList;
import java.util.List;

/** Translates the keys that describe the policy, which Habitat spreads over several sections of {@code rl}. */
final class PolicyKeys {
    private static final String RESNET = "PointNavResNetPolicy";
    private static final String BASELINE = "PointNavBaselinePolicy";

    private PolicyKeys() {}

    static void translate(HydraSection rl, boolean hasColor, boolean continuous) {
        HydraSection policy = rl.at("policy.main_agent");
        HydraSection ddppo = rl.at("ddppo");
        policy.allowOnly("name", RESNET, BASELINE).copy("name", "policy.name");
        rl.at("ppo").copy("hidden_size", "policy.memory_size").copy("hidden_size", "policy.encoder_size");
        if (policy.text("name").equals(BASELINE)) {
            ddppo.ignore(BASELINE + " has one shape", "backbone", "rnn_type", "num_recurrent_layers");
        } else {
            ddppo.allowOnly(
                            "backbone",
                            "resnet18",
                            "resnet50",
                            "se_resnet50",
                            "resneXt50",
                            "se_resneXt50",
                            "se_resneXt101")
                    .copy("backbone", "policy.encoder")
                    .copy("rnn_type", "policy.memory")
                    .copy("num_recurrent_layers", "policy.memory_layers");
            policy.derive("name", "policy.normalize_observations", hasColor);
        }
        policy.derive("name", "policy.clip_observations", true);
        pretrained(ddppo);
        actions(policy, continuous);
        transforms(policy.at("obs_transforms"));
        if (policy.consume("hierarchical_policy")) policy.refuse("hierarchical_policy", "remove it");
    }

    private static void pretrained(HydraSection ddppo) {
        ddppo.copyTo("policy", "train_encoder");
        boolean all = ddppo.flag("pretrained");
        boolean encoder = ddppo.flag("pretrained_encoder");
        if (all || encoder) {
            ddppo.copyTo("policy", "pretrained_weights", "reset_critic")
                    .derive("pretrained", "policy.pretrained_part", all ? "all" : "encoder");
        } else {
            // No note: Habitat's experiments name a file of weights even when they do not load it.
            ddppo.consume("pretrained_weights");
            ddppo.consume("reset_critic");
        }
    }

    private static void actions(HydraSection policy, boolean continuous) {
        if (!policy.text("action_distribution_type").equals(continuous ? "gaussian" : "categorical")) {
            policy.refuse(
                    "action_distribution_type",
                    "it is gaussian with velocity_control, and categorical with other actions");
        }
        if (!continuous) {
            policy.ignore("the actions are discrete", "action_dist");
            return;
        }
        HydraSection distribution = policy.at("action_dist");
        String activation = distribution.text("action_activation");
        distribution
                .copyTo(
                        "policy",
                        "use_std_param",
                        "clamp_std",
                        "use_log_std",
                        "use_softplus",
                        "min_log_std",
                        "max_log_std",
                        "log_std_init",
                        "min_std",
                        "max_std")
                .derive("action_activation", "policy.action_activation", activation.isEmpty() ? "none" : activation)
                .ignore("Habitat does not read it either", "std_init", "scheduled_std");
    }

    private static void transforms(HydraSection all) {
        List<String> seen = new ArrayList<>();
        for (HydraSection transform : all.children()) {
            String type = transform.text("type");
            if (type.equals("ResizeShortestEdge") && seen.isEmpty()) {
                transform.copy("size", "policy.resize");
            } else if (type.equals("CenterCropper") && !seen.contains(type)) {
                transform.derive("", "policy.crop", List.of(transform.text("height"), transform.text("width")));
            } else {
                transform.refuse("", "there are ResizeShortestEdge and CenterCropper, once each and in this order");
                continue;
            }
            seen.add(type);
            transform.allowOnly("channels_last", "True").ignore("there is no semantic camera", "semantic_key");
            List<String> cameras = List.of("rgb", "depth");
            if (!transform.list("trans_keys").orElse(cameras).containsAll(cameras)) {
                transform.refuse("trans_keys", "a transform applies to both cameras");
            }
        }
    }
}
