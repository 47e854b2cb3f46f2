package dev.canter.apps.habitat;

import dev.canter.policy.compute.DeviceProvider;
import java.util.List;
import java.util.Optional;

/** Translates the section {@code habitat_baselines}, except for the policy, which {@link PolicyKeys} translates. */
final class TrainerKeys {
    private TrainerKeys() {}

    static void translate(HydraSection baselines) {
        baselines
                .copyTo(
                        "",
                        "trainer_name",
                        "num_environments",
                        "checkpoint_folder",
                        "tensorboard_dir",
                        "log_interval",
                        "log_file",
                        "writer_type",
                        "wb.project_name",
                        "wb.entity",
                        "wb.group",
                        "wb.run_name",
                        "load_resume_state_config")
                .copy("video_fps", "env.map.video_fps")
                .allowOnly("updater_name", "PPO")
                .allowOnly("distrib_updater_name", "DDPPO")
                .allowOnly("rollout_storage_name", "RolloutStorage")
                .allowOnly(
                        "vector_env_factory._target_",
                        "habitat_baselines.common.habitat_env_factory.HabitatVectorEnvFactory")
                .allowOnly("evaluator._target_", "habitat_baselines.rl.ppo.habitat_evaluator.HabitatEvaluator")
                .ignore("Canter computes on `threads` threads", "force_torch_single_threaded")
                .ignore("each update reports where its time went", "profiling", "should_log_single_proc_infos")
                .ignore("the settings are in the run's config.yaml", "verbose")
                .ignore("videos are named by step and episode", "eval_keys_to_include_in_name")
                .ignore("Habitat does not read it either", "num_processes", "eval.use_ckpt_config");
        if (baselines.consume("on_save_ckpt_callback")) {
            baselines.refuse("on_save_ckpt_callback", "Python classes cannot be loaded; remove it");
        }
        device(baselines);
        copyLaterOf(baselines, "num_updates", "total_num_steps");
        copyLaterOf(baselines, "num_checkpoints", "checkpoint_interval");
        evaluation(baselines);
        learning(baselines.at("rl"), baselines.text("trainer_name"));
    }

    /** Of two keys that exclude each other, the one that was set later wins. */
    private static void copyLaterOf(HydraSection baselines, String one, String other) {
        Optional<ConfigValue> first = baselines.value(one).filter(TrainerKeys::isSet);
        Optional<ConfigValue> second = baselines.value(other).filter(TrainerKeys::isSet);
        int firstOrder = first.map(ConfigValue::mergeOrder).orElse(-1);
        int secondOrder = second.map(ConfigValue::mergeOrder).orElse(-1);
        if (firstOrder > secondOrder) {
            baselines.copy(one, one);
        } else if (secondOrder > firstOrder) {
            baselines.copy(other, other);
        } else {
            baselines
                    .translation()
                    .refuse(baselines.path() + "." + one + " = " + baselines.text(one) + " and " + other + " = "
                            + baselines.text(other) + ", but exactly one of them must be -1");
        }
    }

    private static boolean isSet(ConfigValue value) {
        return !String.valueOf(value.content()).matches("-1(\\.0*)?");
    }

    /**
     * Habitat trains on a CUDA device if there is one, and so does Canter. Without a number, each rank takes its own.
     */
    private static void device(HydraSection baselines) {
        if (DeviceProvider.anyFastDevice().filter("cuda"::equals).isEmpty()) {
            baselines.ignore("there is no CUDA device", "torch_gpu_id");
            return;
        }
        String id = baselines.text("torch_gpu_id");
        baselines.derive("torch_gpu_id", "device", id.isEmpty() || id.equals("0") ? "cuda" : "cuda:" + id);
    }

    private static void evaluation(HydraSection baselines) {
        HydraSection eval = baselines.at("eval");
        baselines.copy("test_episode_count", "eval.episodes").copy("video_dir", "eval.video_dir");
        eval.copy("split", "env.dataset.eval_split")
                .copy("evals_per_ep", "eval.repeats")
                .derive("sample", "eval.sample", true)
                .allowOnly("should_load_ckpt", "True")
                .ignore("videos have a camera of their own", "extra_sim_sensors");
        List<String> videoOutputs = eval.list("video_option").orElse(List.of());
        eval.derive("video_option", "eval.video", !videoOutputs.isEmpty());
        if (videoOutputs.isEmpty()) return;
        eval.derive("video_option", "eval.video_to", videoOutputs)
                .derive("video_option", "eval.video_episodes", Integer.MAX_VALUE);
    }

    private static void learning(HydraSection rl, String trainer) {
        rl.at("ppo")
                .copyTo(
                        "rl.ppo",
                        "clip_param",
                        "ppo_epoch",
                        "num_mini_batch",
                        "num_steps",
                        "value_loss_coef",
                        "entropy_coef",
                        "lr",
                        "eps",
                        "max_grad_norm",
                        "use_gae",
                        "gamma",
                        "tau",
                        "use_linear_lr_decay",
                        "use_linear_clip_decay",
                        "use_normalized_advantage",
                        "use_clipped_value_loss",
                        "use_adaptive_entropy_pen",
                        "entropy_target_factor",
                        "use_double_buffered_sampler",
                        "reward_window_size")
                .copy("clip_param", "rl.ppo.value_clip_param")
                .derive("normalize_rewards", "rl.ppo.normalize_rewards", false)
                .derive("use_normalized_advantage", "rl.ppo.advantage_window", 1)
                .derive("entropy_coef", "rl.ppo.narrow_noise", false);
        rl.at("ddppo")
                .copyTo("rl.ddppo", "sync_frac")
                .ignore(
                        "ranks meet over shared memory or MPI, as they are started",
                        "distrib_backend",
                        "force_distributed");
        if (trainer.equals("ver")) {
            rl.at("ver").copyTo("rl.ver", "variable_experience", "num_inference_workers", "overlap_rollouts_and_learn");
        } else {
            rl.ignore("the trainer is " + trainer, "ver");
        }
        rl.at("preemption")
                .copyTo("rl.preemption", "save_resume_state_interval")
                .ignore(
                        "the state is always saved, and each run has a checkpoint folder of its own",
                        "save_state_batch_only",
                        "append_slurm_job_id");
        rl.at("agent").allowOnly("type", "SingleAgentAccessMgr");
        for (HydraSection loss : rl.at("auxiliary_losses").children()) {
            loss.refuse("", "auxiliary losses are written in Java, as a LossTerm; remove it");
        }
    }
}
