package dev.canter.trainer.config;

import dev.canter.common.internal.Suggestions;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.settings.Binder;
import dev.canter.env.settings.SecretSettings;
import dev.canter.trainer.yaml.SourcedValue;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * The value of {@code secret_keys}: the keys and sections that the user has marked as secret. It is read before all
 * other settings, so that no error message about those can quote a secret.
 */
record SecretMarks(@Setting("[]") List<String> secretKeys) {
    /** The marks of all layers together, so that a later layer cannot expose what an earlier one has marked. */
    static SecretMarks of(List<SettingsLayer> layers) {
        return new SecretMarks(layers.stream()
                .map(layer -> layer.values().get(SecretSettings.MARKS))
                .filter(Objects::nonNull)
                .flatMap(given -> read(given).stream())
                .distinct()
                .toList());
    }

    private static List<String> read(SourcedValue given) {
        return Binder.bind(SecretMarks.class, "", Collections.singletonMap(SecretSettings.MARKS, given.value()))
                .secretKeys();
    }

    /** Refuses a mark that covers no key, since a typing error in it would leave the secret exposed. */
    void check(Collection<String> keys, Problems problems) {
        for (String mark : secretKeys) {
            if (keys.stream().anyMatch(key -> SecretSettings.covers(mark, key))) continue;
            problems.add(SecretSettings.MARKS + " names " + mark + ", which is not a setting."
                    + Suggestions.didYouMean(mark, keys) + " Give full keys, as in secret_keys=[env.pin]");
        }
    }
}
