package dev.canter.apps.habitat;

import java.util.ArrayList;
import java.util.List;

/** Translates the shape of the policy, which Habitat spreads over several sections. */
final class PolicyKeys {
    private static final String RESNET = "PointNavResNetPolicy";
    private static final String BASELINE = "PointNavBaselinePolicy";

    private PolicyKeys() {}

    static void translate(Node rl, boolean hasColor, boolean continuous) {
        Node policy = rl.at("policy.main_agent");
        Node shape = rl.at("ddppo");
        policy.only("name", RESNET, BASELINE).copy("name", "policy.name");
        rl.at("ppo").copy("hidden_size", "policy.memory_size").copy("hidden_size", "policy.encoder_size");
        if (policy.text("name").equals(BASELINE)) {
            shape.ignore(BASELINE + " has one shape", "backbone", "rnn_type", "num_recurrent_layers");
        } else {
            shape.only("backbone", "resnet18", "resnet50", "se_resnet50", "resneXt50", "se_resneXt50", "se_resneXt101")
                    .copy("backbone", "policy.encoder")
                    .copy("rnn_type", "policy.memory")
                    .copy("num_recurrent_layers", "policy.memory_layers");
            policy.derive("name", "policy.normalize_observations", hasColor);
        }
        policy.derive("name", "policy.clip_observations", true);
        pretrained(shape);
        actions(policy, continuous);
        transforms(policy.at("obs_transforms"));
        if (policy.dismiss("hierarchical_policy")) policy.refuse("hierarchical_policy", "remove it");
    }

    private static void pretrained(Node shape) {
        shape.copyTo("policy", "train_encoder");
        boolean all = shape.flag("pretrained");
        boolean encoder = shape.flag("pretrained_encoder");
        if (all || encoder) {
            shape.copyTo("policy", "pretrained_weights", "reset_critic")
                    .derive("pretrained", "policy.pretrained_part", all ? "all" : "encoder");
        } else {
            // As in Habitat, where every experiment names weights that it does not load.
            shape.dismiss("pretrained_weights");
            shape.dismiss("reset_critic");
        }
    }

    private static void actions(Node policy, boolean continuous) {
        if (!policy.text("action_distribution_type").equals(continuous ? "gaussian" : "categorical")) {
            policy.refuse(
                    "action_distribution_type",
                    "it is gaussian with velocity_control, and categorical with other actions");
        }
        if (!continuous) {
            policy.ignore("the actions are discrete", "action_dist");
            return;
        }
        Node spread = policy.at("action_dist");
        String activation = spread.text("action_activation");
        spread.copyTo(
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

    private static void transforms(Node all) {
        List<String> seen = new ArrayList<>();
        for (Node transform : all.children()) {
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
            transform.only("channels_last", "True").ignore("there is no semantic camera", "semantic_key");
            if (!transform
                    .list("trans_keys")
                    .map(keys -> keys.containsAll(List.of("rgb", "depth")))
                    .orElse(true)) {
                transform.refuse("trans_keys", "a transform applies to both cameras");
            }
        }
    }
}
