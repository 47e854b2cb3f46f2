package dev.canter.backends.robot;

import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimClock;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.util.List;
import java.util.stream.Stream;

/** The built terms of one shard. */
record Task(
        RobotContext rig,
        Drives drives,
        Commands commands,
        List<ObservationGroup> groups,
        Terminations terminations,
        Scores scores,
        Events events,
        Curricula curricula) {
    /** Actions and commands come first, as the other terms read them. */
    static Task of(RobotSettings settings, Physics physics, SimBackend backend, boolean finiteHorizon) {
        var rig = new RobotContext(physics, backend, settings);
        return new Task(
                rig,
                new Drives(rig, settings.actions()),
                new Commands(rig, settings.commands()),
                Stream.of(
                                new ObservationGroup(
                                        rig, "obs", settings.observations().obs()),
                                new ObservationGroup(
                                        rig, "critic", settings.observations().critic()))
                        .filter(group -> !group.isEmpty())
                        .toList(),
                new Terminations(rig, settings.terminations(), finiteHorizon),
                new Scores(rig, settings),
                new Events(rig, settings.events()),
                new Curricula(rig, settings));
    }

    EnvSpec spec(double maxEpisodeSeconds) {
        return new EnvSpec(
                new ObservationSpace(
                        groups.stream().map(ObservationGroup::declaration).toList()),
                drives.space(),
                SimClock.episodeSteps(maxEpisodeSeconds, rig.dt),
                Stream.of(terminations.metrics(), scores.metrics(), curricula.metrics())
                        .flatMap(names -> names)
                        .toList());
    }
}
