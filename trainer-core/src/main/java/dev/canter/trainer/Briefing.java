package dev.canter.trainer;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.trainer.folder.CheckpointFolder;
import dev.canter.trainer.folder.PlatformInfo;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.ranks.RankConnection;
import dev.canter.trainer.ranks.RankStates;
import dev.canter.trainer.ranks.StartupBarrier;
import dev.canter.trainer.run.RunPlan;
import dev.canter.trainer.workers.ModelDigest;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What the ranks start from: the leader's folder and saved state, and settings that are the same on all.
 *
 * @param complete whether the run has nothing left to do, so that no rank starts
 */
record Briefing(RunFolder folder, RunPlan plan, boolean complete) {
    private static final String RUN = "run";
    private static final String CHECKPOINTS = "checkpoints";
    private static final String RESUMES = "resumes";
    private static final String COMPLETE = "complete";

    /** Takes the folder, for which it adds the locks to {@code resources}, and tells the followers of it. */
    static Briefing give(
            TrainingOptions options, RunFolder folder, RankConnection team, List<AutoCloseable> resources) {
        RunPlan plan = StartupBarrier.on(team, () -> Claim.planAndLock(options, folder, team.launch(), resources));
        var places = new Checkpoint();
        places.put(RUN, folder.path().toString());
        places.put(CHECKPOINTS, folder.checkpoints().path().toString());
        places.put(RESUMES, Boolean.toString(plan.saved().isPresent()));
        boolean complete = FinishedRun.isComplete(plan, folder);
        places.put(COMPLETE, Boolean.toString(complete));
        team.share(() -> places);
        plan.checkpoint().ifPresent(state -> team.share(() -> state));
        return agree(team, folder, complete, () -> plan);
    }

    /** The state comes by message, as another machine may see an older file. */
    static Briefing take(TrainingOptions options, RankConnection team) {
        var _ = StartupBarrier.on(team, () -> options);
        Checkpoint places = team.share(Checkpoint::new);
        Optional<Checkpoint> state = Boolean.parseBoolean(places.text(RESUMES))
                ? Optional.of(RankStates.seenBy(team.rank(), team.share(Checkpoint::new)))
                : Optional.empty();
        var folder = new RunFolder(Path.of(places.text(RUN)), new CheckpointFolder(Path.of(places.text(CHECKPOINTS))));
        return agree(
                team,
                folder,
                Boolean.parseBoolean(places.text(COMPLETE)),
                () -> RunPlan.follow(options.settings(), options.catalog(), state, team.launch()));
    }

    private static Briefing agree(RankConnection team, RunFolder folder, boolean complete, Supplier<RunPlan> planner) {
        RunPlan plan = StartupBarrier.on(team, planner);
        if (team.size() > 1) {
            Map<String, String> values = new HashMap<>();
            plan.common().values().forEach((key, value) -> values.put(key, value.toString()));
            values.put("the version of Canter", PlatformInfo.canterVersion());
            values.put("the environment's spec", plan.spec().toString());
            values.put("the model's digest", new ModelDigest(plan.environment()).text());
            StartupBarrier.requireSame(team, values);
            team.waitAs(plan.config().ddppo());
        }
        return new Briefing(folder, plan.in(folder), complete);
    }
}
