package dev.canter.trainer.config;

import dev.canter.common.BadInputException;
import java.util.Map;

/**
 * Describes the settings that environments, trainers and policies add to those that every run has.
 *
 * @hidden
 */
public interface Schema {
    /**
     * The record of an environment's own {@code env.*} parameters.
     *
     * @throws BadInputException if there is no such environment
     */
    Class<? extends Record> envParameters(String envId);

    /** For every known trainer, by name: the records of its own settings, by key prefix. */
    Map<String, Map<String, Class<? extends Record>>> trainerSections();

    /** The {@code policy.*} defaults of the policy with this name, by full key; none if there is no such policy. */
    default Map<String, Object> policyDefaults(String name) {
        return Map.of();
    }

    /**
     * Makes further checks. It is called only if every record is valid by itself.
     *
     * @throws BadInputException with every problem that it finds
     */
    void check(Config config);
}
