package dev.canter.backends.robot;

import dev.canter.env.Episode;
import dev.canter.env.Shard;
import dev.canter.env.Step;
import dev.canter.env.scene.Overlay;
import dev.canter.env.scene.Visible;
import dev.canter.env.sim.ResetBatch;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimClock;
import dev.canter.env.sim.SimDrawing;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.space.Actions;
import dev.canter.env.space.Observations;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The order in which a task's terms act. */
final class RobotEnv extends SimEnv {
    /**
     * An empty array that marks a saved row. Rows of format 1 lack it, and have gains for plain position servos only.
     */
    private static final String HAS_ALL_GAINS = "has_all_gains";

    private final Physics physics;
    private final Task task;
    private final RobotContext rig;

    RobotEnv(RobotSettings settings, Shard shard, Physics physics, SimBackend backend) {
        Task built = Task.of(settings, physics, backend, shard.options().finiteHorizon());
        super(
                built.spec(settings.maxEpisodeSeconds()),
                shard,
                backend,
                SimClock.substeps(backend.model().timestep(), settings.ctrlDt()));
        this.physics = physics;
        task = built;
        rig = built.rig();
        var _ = rig.store.zeros(HAS_ALL_GAINS, 0);
        task.scores().declare(log());
        task.terminations().declare(log());
    }

    @Override
    protected void control(Actions actions, double[] controls) {
        task.drives().control(actions.continuous(), controls);
    }

    @Override
    protected void judge(int row) {
        Step step = result(row);
        rig.steps.add(row, 0, 1);
        rig.senses.readBase(row);
        rig.senses.readContacts(row, rig.dt);
        boolean ends = task.terminations().judge(row, step) || isTimingOut(row);
        step.reward(task.scores().judge(row, log()));
        if (task.events().disturb(row, step.random())) rig.senses.readBase(row);
        if (ends) {
            task.terminations().report(row, step, log());
            task.scores().report(row, step, log());
            task.curricula().report(row, step);
        } else {
            task.commands().tick(row, step.random());
        }
    }

    private boolean isTimingOut(int row) {
        return spec().maxEpisodeSteps() > 0 && state().steps(row) + 1 >= spec().maxEpisodeSteps();
    }

    @Override
    protected void begin(int row, ResetBatch batch, int entry) {
        Episode episode = episode(row);
        rig.store.clear(row);
        // An evaluation's episode must not depend on when it is played.
        task.curricula().begin(row, episode.hasNumber() ? Long.MAX_VALUE : stepCounter());
        task.events().begin(row, episode);
        task.commands().begin(row, episode.random());
        rig.start.commit(row, batch, entry);
    }

    @Override
    protected void observe(int row, boolean first, Observations out) {
        if (first) {
            rig.senses.readBase(row);
            // An air time of 0 would say that every body touches something.
            rig.senses.readContacts(row, Double.MIN_NORMAL);
        }
        task.commands().refresh(row);
        for (int group = 0; group < task.groups().size(); group++) {
            task.groups().get(group).observe(row, first, episode(row).random(), out.floats(group));
        }
    }

    @Override
    public Optional<Visible> visible(int row) {
        return super.visible(row).map(_ -> new SimDrawing(this, row) {
            @Override
            public List<Overlay> overlays() {
                return task.commands().overlays(row);
            }
        });
    }

    @Override
    protected List<String> diagnosticWarnings() {
        return rig.describeUnfitTerms();
    }

    @Override
    protected void saveTask(int row, DataOutput out) throws IOException {
        rig.start.save(out);
        rig.store.save(row, out);
        task.events().save(row, out);
    }

    @Override
    protected void loadTask(int row, DataInput in) throws IOException {
        rig.start.load(in);
        if (!rig.store.load(row, in).contains(HAS_ALL_GAINS)) physics.restoreUnsavedGains(row);
        task.events().load(row, in);
    }
}
