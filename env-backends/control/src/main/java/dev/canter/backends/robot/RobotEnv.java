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
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The environment {@code robot}. It builds a manager for each kind of term, and fixes the order in which they run. */
final class RobotEnv extends SimEnv {
    /**
     * The name of an empty array that is saved with each row as a marker. Rows in a resume state of format 1 lack it.
     * That format did not save the gains of every kind of servo, so loading takes the missing ones from the model.
     */
    private static final String HAS_ALL_GAINS = "has_all_gains";

    private final RobotPhysics physics;
    private final RobotContext context;
    private final ActionManager actions;
    private final CommandManager commands;
    private final List<ObservationGroup> groups;
    private final TerminationManager terminations;
    private final RewardManager rewards;
    private final EventManager events;
    private final CurriculumManager curricula;

    RobotEnv(RobotSettings settings, Shard shard, RobotPhysics physics, SimBackend backend) {
        var context = new RobotContext(physics, backend, settings);
        // Actions and commands are built first, because the other terms read their arrays.
        var actions = new ActionManager(context, settings.actions());
        commands = new CommandManager(context, settings.commands());
        var actor = new ObservationGroup(context, "obs", settings.observations().obs());
        var critic =
                new ObservationGroup(context, "critic", settings.observations().critic());
        var groups = Stream.of(actor, critic).filter(group -> !group.isEmpty()).toList();
        var terminations = new TerminationManager(
                context, settings.terminations(), shard.options().finiteHorizon());
        var rewards = new RewardManager(context, settings);
        events = new EventManager(context, settings.events());
        var curricula = new CurriculumManager(context, settings);
        var spec = new EnvSpec(
                new ObservationSpace(
                        groups.stream().map(ObservationGroup::declaration).toList()),
                actions.space(),
                SimClock.episodeSteps(settings.maxEpisodeSeconds(), settings.ctrlDt()),
                Stream.of(terminations.metricNames(), rewards.metricNames(), curricula.metricNames())
                        .flatMap(List::stream)
                        .toList());
        super(spec, shard, backend, SimClock.substeps(backend.model().timestep(), settings.ctrlDt()));
        this.physics = physics;
        this.context = context;
        this.actions = actions;
        this.groups = groups;
        this.terminations = terminations;
        this.rewards = rewards;
        this.curricula = curricula;
        var _ = context.store.zeros(HAS_ALL_GAINS, 0);
        rewards.register(log());
        terminations.register(log());
    }

    @Override
    protected void control(Actions batch, double[] controls) {
        actions.apply(batch.continuous(), controls);
    }

    @Override
    protected void judge(int row) {
        Step step = result(row);
        context.episodeSteps.add(row, 0, 1);
        context.state.updateBase(row);
        context.state.updateContacts(row, context.dt);
        boolean ends = terminations.step(row, step) || reachesTimeLimit(row);
        step.reward(rewards.step(row, log()));
        // A kick changes the base's velocity, which the observation must show.
        if (events.step(row, step.random())) context.state.updateBase(row);
        if (ends) {
            terminations.reportEpisode(row, step, log());
            rewards.reportEpisode(row, step, log());
            curricula.reportEpisode(row, step);
        } else {
            commands.step(row, step.random());
        }
    }

    private boolean reachesTimeLimit(int row) {
        return spec().maxEpisodeSteps() > 0 && state().steps(row) + 1 >= spec().maxEpisodeSteps();
    }

    @Override
    protected void begin(int row, ResetBatch batch, int entry) {
        Episode episode = episode(row);
        context.store.reset(row);
        // An evaluation's episode gets each curriculum's last level, so that it does not depend on when it is run.
        curricula.reset(row, episode.hasNumber() ? Long.MAX_VALUE : stepCounter());
        events.reset(row, episode);
        commands.reset(row, episode.random());
        context.initialState.copyTo(row, batch, entry);
    }

    @Override
    protected void observe(int row, boolean first, Observations out) {
        if (first) {
            context.state.updateBase(row);
            // An air time of 0 means contact, so a body that starts in the air gets the smallest time above 0.
            context.state.updateContacts(row, Double.MIN_NORMAL);
        }
        commands.refresh(row);
        for (int group = 0; group < groups.size(); group++) {
            groups.get(group).observe(row, first, episode(row).random(), out.floats(group));
        }
    }

    @Override
    public Optional<Visible> visible(int row) {
        return super.visible(row).map(_ -> new SimDrawing(this, row) {
            @Override
            public List<Overlay> overlays() {
                return commands.overlays(row);
            }
        });
    }

    @Override
    protected List<String> diagnosticWarnings() {
        return context.unfitWarnings();
    }

    @Override
    protected void saveTask(int row, DataOutput out) throws IOException {
        context.initialState.save(out);
        context.store.save(row, out);
        events.save(row, out);
    }

    @Override
    protected void loadTask(int row, DataInput in) throws IOException {
        context.initialState.load(in);
        if (!context.store.load(row, in).contains(HAS_ALL_GAINS)) physics.restoreUnsavedGains(row);
        events.load(row, in);
    }
}
