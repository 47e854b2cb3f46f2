package dev.canter.env;

import dev.canter.common.Named;
import dev.canter.config.Setting;
import dev.canter.env.space.EnvSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Builds the shards of one kind of environment. Register it as a service, and {@code env.id} can name it.
 *
 * @param <P> a record of {@link Setting} components, which are this environment's own {@code env.*} keys
 */
public interface EnvFactory<P extends Record> extends Named {
    Class<P> parameterType();

    VectorEnv create(P parameters, Shard shard);

    /** The spec, with the environment's own time limit. By default it builds a row; override it if that is costly. */
    default EnvSpec spec(P parameters) {
        try (VectorEnv env = create(parameters, new Shard(1, new EnvOptions(0)))) {
            return env.spec();
        }
    }

    /** Whether a row's step takes only microseconds and never waits, so that a worker thread would slow it down. */
    default boolean isFast() {
        return false;
    }

    /** The fixed episodes that rows with these options play, if they have any. It may throw for bad input. */
    default Optional<Dataset> dataset(P parameters, EnvOptions options) {
        return Optional.empty();
    }

    /** How many episodes of the evaluation's {@linkplain #dataset dataset} are also in the training set. */
    default long countTrainingEpisodes(P training, P evaluation) {
        return 0;
    }

    /**
     * Throws {@link dev.canter.common.BadInputException} if an evaluation's dataset is that of training, and the user
     * has not asked for that.
     *
     * @param given the full keys of the settings that were given for this evaluation alone
     */
    default void requireHeldOut(P training, P evaluation, Set<String> given) {}

    /** The simulated model's files, its main file first. A checkpoint is refused once one of them has changed. */
    default List<Path> modelFiles(P parameters) {
        return List.of();
    }

    /** One line for the list of environments. */
    default String description() {
        return "";
    }

    /** A factory that asks {@code supplier} for a new instance for every row. */
    static EnvFactory<NoParameters> of(String name, Supplier<? extends Env> supplier) {
        return new EnvFactory<>() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public Class<NoParameters> parameterType() {
                return NoParameters.class;
            }

            @Override
            public VectorEnv create(NoParameters parameters, Shard shard) {
                return VectorEnv.of(supplier, shard);
            }
        };
    }
}
