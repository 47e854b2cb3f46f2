package dev.canter.trainer;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.onnx.OnnxExport;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.ranks.RankStates;
import dev.canter.trainer.run.LoopState;
import dev.canter.trainer.run.RunPlan;
import dev.canter.trainer.run.RunProgress;
import dev.canter.trainer.workers.Workers;
import dev.canter.transport.ranks.RankPlacement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The first lines of the log: what is trained, with what, and what a resume changes. */
final class StartupSummary {
    private StartupSummary() {}

    static List<String> lines(RunPlan plan, RunFolder folder, RankAgent agent, RankPlacement placement) {
        RunProgress progress = agent.progress();
        double learningRate = agent.manager().learningRate();
        RunConfig run = plan.config().run();
        List<String> lines = new ArrayList<>();
        lines.add("Training " + plan.config().env().id() + " with " + run.trainerName() + " for "
                + progress.describeBudget() + " in " + folder.path());
        if (placement.size() > 1) {
            lines.add("Ranks: " + placement.size() + " (" + placement.origin() + "), each as follows");
        }
        lines.add("Environments: " + run.numEnvironments() + "; threads: " + run.threadCount() + "; kernels: "
                + plan.device().backend().description());
        lines.addAll(plan.device().findings());
        if (placement.ranksHere() > 1) {
            long heapMb = Runtime.getRuntime().maxMemory() >> 20;
            lines.add("Heap: up to " + heapMb + " MB, or " + heapMb * placement.ranksHere()
                    + " MB for this machine's ranks together");
        }
        plan.environment()
                .processes()
                .ifPresent(processes -> lines.add(processes.resources().describe(plan.spec())));
        plan.environment().dataset().ifPresent(episodes -> lines.addAll(episodes.describe()));
        OnnxExport.obstacles(plan.network()).forEach(why -> lines.add("This policy cannot be exported: " + why));
        plan.initialWeights().ifPresent(initial -> {
            lines.addAll(initial.notes());
            lines.addAll(initial.weights().description());
        });
        List<String> secrets = plan.sharedConfig().secretSettings().keys();
        if (!secrets.isEmpty()) {
            lines.add("Secrets are not saved; to resume or evaluate, give these again: " + String.join(", ", secrets));
        }
        if (plan.savedStateHoldsSecrets()) {
            lines.add("Warning: the run's earlier checkpoints hold secrets, and keep them; new files do not");
        }
        plan.saved().ifPresent(saved -> {
            Checkpoint checkpoint = saved.checkpoint();
            saved.fallback().ifPresent(why -> lines.add(why + ", so the save before it is used"));
            lines.add("Resuming from " + checkpoint.source() + " at step " + progress.steps() + ", update "
                    + progress.updates());
            plan.changes().forEach(change -> lines.add("Changed " + change));
            int ranks = RankStates.count(checkpoint);
            if (ranks != placement.size()) lines.add(describeRanks(plan.config(), ranks, placement.size()));
            double before = LoopState.of(checkpoint).learningRate();
            if (before != learningRate) {
                lines.add(String.format(Locale.ROOT, "The learning rate goes from %.4g to %.4g", before, learningRate));
            }
            if (Workers.lostEpisodes(checkpoint)) {
                lines.add("Episodes restart, as the run failed before it could save them; the weights, the optimiser"
                        + " and the statistics are exact, but from here the run differs from an unbroken one");
            } else if (!Workers.continuesEpisodes(checkpoint)) {
                lines.add("Episodes restart, as the environment does not save its state; implement Saveable for"
                        + " an exact resume");
            }
        });
        return lines;
    }

    private static String describeRanks(Config config, int before, int now) {
        long each = (long) config.run().numEnvironments() * config.ppo().numSteps();
        int first = Math.min(before, now);
        int last = Math.max(before, now) - 1;
        String which = first == last ? "rank " + first : "ranks " + first + " to " + last;
        return "Changed ranks: " + before + " -> " + now + ", so an update learns from " + each * now + " steps, not "
                + each * before + "; the episodes of " + which + (now > before ? " are new" : " are left unfinished");
    }
}
