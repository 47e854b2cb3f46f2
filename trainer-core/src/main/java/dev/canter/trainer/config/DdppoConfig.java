package dev.canter.trainer.config;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.settings.Binder;
import dev.canter.env.settings.Key;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;

/** The {@code rl.ddppo.*} settings: how the ranks of a run wait for each other, under any trainer. */
public record DdppoConfig(
        @Setting(
                value = "0.6",
                doc = "Once this fraction of the ranks have full rollouts, the others cut theirs short."
                        + " VER plans a time instead. 1 turns this off in both trainers.")
        double syncFrac,

        @Setting(value = "120", doc = "Seconds for all ranks to start.")
        double startTimeout,

        @Setting(value = "20", doc = "Seconds without a heartbeat after which a rank counts as lost.")
        double silenceTimeout,

        @Setting(value = "600", doc = "Seconds that a living rank may keep the others waiting.")
        double waitTimeout,

        @Setting(value = "100", doc = "Updates between comparisons of the ranks' weights.")
        int checkInterval) {
    static final String PREFIX = "rl.ddppo";

    private static final int MAX_SECONDS = 1_000_000;

    public DdppoConfig {
        var problems = new Problems()
                .require(syncFrac > 0 && syncFrac <= 1, "rl.ddppo.sync_frac", syncFrac, "above 0 and at most 1");
        checkSeconds("rl.ddppo.start_timeout", startTimeout, problems);
        checkSeconds("rl.ddppo.silence_timeout", silenceTimeout, problems);
        checkSeconds("rl.ddppo.wait_timeout", waitTimeout, problems);
        problems.atLeast("rl.ddppo.check_interval", checkInterval, 1).throwIfAny();
    }

    /** Reads these keys alone from {@code settings}. Ranks need them to connect, before the saved settings are read. */
    public static DdppoConfig of(Settings settings) {
        Map<String, String> given = new HashMap<>();
        for (Key key : Binder.keys(DdppoConfig.class, PREFIX)) {
            settings.text(key.name()).ifPresent(text -> given.put(key.name(), text));
        }
        return Binder.bind(DdppoConfig.class, PREFIX, given);
    }

    /** Whether slow ranks' rollouts may be cut short. */
    public boolean preempts() {
        return syncFrac < 1;
    }

    /** How many of {@code ranks} ranks must have a full rollout before the others' are cut short. */
    public int quorum(int ranks) {
        // In doubles, 0.28 x 25 is a little over 7, and would be rounded up to 8.
        return BigDecimal.valueOf(syncFrac)
                .multiply(BigDecimal.valueOf(ranks))
                .setScale(0, RoundingMode.CEILING)
                .intValueExact();
    }

    private static void checkSeconds(String key, double seconds, Problems problems) {
        problems.require(seconds >= 1 && seconds <= MAX_SECONDS, key, seconds, "from 1 to " + MAX_SECONDS + " seconds");
    }
}
