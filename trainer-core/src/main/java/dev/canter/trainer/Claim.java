package dev.canter.trainer;

import dev.canter.trainer.folder.CheckpointHeader;
import dev.canter.trainer.folder.FolderLock;
import dev.canter.trainer.folder.OutputPathCheck;
import dev.canter.trainer.folder.OverwriteCheck;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.run.RunPlan;
import dev.canter.transport.ranks.Launch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Takes a run's folders for one trainer, and makes them only once the settings have proved good. */
final class Claim {
    private static final String HOLDER = "trainer";

    private Claim() {}

    /** Adds the locks to {@code resources}. */
    static RunPlan planAndLock(TrainingOptions options, RunFolder folder, Launch place, List<AutoCloseable> resources) {
        Set<Path> unlocked = new LinkedHashSet<>(List.of(folder.path()));
        Path checkpoints = folder.checkpoints().path();
        if (!checkpoints
                .toAbsolutePath()
                .normalize()
                .equals(folder.path().toAbsolutePath().normalize())) {
            unlocked.add(checkpoints);
        }
        // The saved state must be read under the lock, or a trainer that is just ending could move on from it.
        boolean exists = folder.checkpoints().hasResumeState();
        if (exists) lock(unlocked, Files::isDirectory, resources);
        RunPlan plan = plan(options, folder, place);
        lock(unlocked, _ -> true, resources);
        if (!exists && folder.checkpoints().hasResumeState()) return plan(options, folder, place);
        // Another trainer may have taken the folder while this one was planning.
        OverwriteCheck.require(folder, resumedRun(plan));
        return plan;
    }

    private static RunPlan plan(TrainingOptions options, RunFolder folder, Launch place) {
        OutputPathCheck.requireOwnCheckpoints(folder, options.settings());
        RunPlan plan = RunPlan.make(options.settings(), options.catalog(), folder, place);
        OutputPathCheck.check(folder, plan.config().run());
        FinishedRun.requireTrueRecord(plan, folder);
        return plan;
    }

    private static Optional<String> resumedRun(RunPlan plan) {
        return plan.checkpoint().map(state -> CheckpointHeader.of(state).runId());
    }

    private static void lock(Set<Path> unlocked, Predicate<Path> wanted, List<AutoCloseable> resources) {
        for (Path folder : unlocked.stream().filter(wanted).toList()) {
            resources.add(FolderLock.acquire(folder, HOLDER));
            unlocked.remove(folder);
        }
    }
}
