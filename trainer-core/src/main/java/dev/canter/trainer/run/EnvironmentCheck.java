package dev.canter.trainer.run;

import dev.canter.common.BadInputException;
import dev.canter.env.EnvFactory;
import dev.canter.env.EnvOptions;
import dev.canter.env.conformance.Conformance;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.workers.EnvCatalog;

/** Sets up the conformance kit for the environment of a set of settings, for {@code canter check}. */
public final class EnvironmentCheck {
    private EnvironmentCheck() {}

    /**
     * The kit uses the environment's own {@code env.*} parameters, and the settings' seed, error policy and time limit.
     * Nothing is built yet.
     *
     * @throws BadInputException if the settings cannot be used
     */
    public static Conformance of(Settings settings) {
        var catalog = new EnvCatalog(null);
        Config config = Config.resolve(settings, new InstalledSchema(catalog));
        return of(catalog.find(config.env().id()), config.envParameters())
                .options(new EnvOptions(config.run().seed())
                        .withOnError(config.env().onError())
                        .withMaxEpisodeSteps(config.env().maxEpisodeSteps()));
    }

    private static <P extends Record> Conformance of(EnvFactory<P> factory, Record parameters) {
        return Conformance.of(factory, factory.parameterType().cast(parameters));
    }
}
