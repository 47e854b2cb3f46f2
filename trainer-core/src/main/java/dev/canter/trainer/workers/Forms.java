package dev.canter.trainer.workers;

import dev.canter.env.EnvOptions;
import dev.canter.env.ErrorPolicy;
import dev.canter.env.Shard;
import dev.canter.env.TrainingState;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.ElementType;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import java.util.List;

/** The records of the environment contract as values of a {@link Message}, and back. */
final class Forms {
    private Forms() {}

    static List<?> of(EnvSpec spec) {
        return List.of(
                spec.observations().groups().stream()
                        .map(group -> List.of(group.name(), group.type(), group.shape(), group.categories()))
                        .toList(),
                spec.actions().bounds().stream()
                        .map(bounds -> List.of(bounds.low(), bounds.high()))
                        .toList(),
                spec.actions().choices(),
                spec.maxEpisodeSteps(),
                spec.metrics());
    }

    static List<?> of(Shard shard) {
        EnvOptions options = shard.options();
        return List.of(
                shard.firstRow(),
                shard.rows(),
                options.seed(),
                options.onError(),
                options.maxEpisodeSteps(),
                options.finiteHorizon(),
                options.staggerStarts(),
                options.cpuIds(),
                options.rowsPerRank(),
                options.evaluation());
    }

    static List<?> of(TrainingState state) {
        return List.of(state.stepCounter(), state.rows());
    }

    static List<?> of(EnvFailure problem) {
        return List.of(
                problem.text(),
                problem.row(),
                problem.step(),
                problem.field(),
                RemoteThrowable.flatten(problem.cause()));
    }

    static EnvSpec spec(Message form) {
        List<Group> groups = form.parts(0).stream()
                .map(group -> new Group(
                        group.text(0),
                        ElementType.valueOf(group.text(1)),
                        group.list(2, Integer.class),
                        group.integer(3)))
                .toList();
        List<ActionSpace.Bounds> bounds = form.parts(1).stream()
                .map(ends -> new ActionSpace.Bounds(ends.number(0), ends.number(1)))
                .toList();
        return new EnvSpec(
                new ObservationSpace(groups),
                new ActionSpace(bounds, form.list(2, Integer.class)),
                form.integer(3),
                form.list(4, String.class));
    }

    static Shard shard(Message form) {
        var options = new EnvOptions(
                form.count(2),
                ErrorPolicy.valueOf(form.text(3)),
                form.integer(4),
                form.flag(5),
                form.flag(6),
                form.list(7, Integer.class),
                form.integer(8),
                form.flag(9));
        return new Shard(form.integer(0), form.integer(1), options);
    }

    static TrainingState state(Message form) {
        return new TrainingState(form.count(0), form.list(1, byte[].class));
    }

    static EnvFailure problem(Message form) {
        return new EnvFailure(
                form.text(0), form.integer(1), form.count(2), form.text(3), RemoteThrowable.rebuild(form.parts(4)));
    }
}
