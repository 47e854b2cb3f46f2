package dev.canter.trainer.run;

import dev.canter.common.Registry;
import dev.canter.env.EnvFactory;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.folder.PlatformInfo;
import dev.canter.trainer.workers.EnvCatalog;

/** What the command line needs to know of this installation: its version, its processor and its environments. */
public final class Installation {
    private Installation() {}

    public static String version() {
        return PlatformInfo.canterVersion();
    }

    /** The processor, as run manifests record it. */
    public static String cpu() {
        return PlatformInfo.cpu();
    }

    /** The environments that {@code env.id} can name. */
    public static Registry<EnvFactory<?>> environments() {
        return EnvCatalog.registry();
    }

    /** The settings with a placeholder for each secret, including those that the environment declares. */
    public static Settings hideSecrets(Settings settings) {
        return Config.hideSecrets(settings, new InstalledSchema(new EnvCatalog(null)));
    }

    /** The environment that an {@code env.id} names: a registered one, or a class. */
    public static EnvFactory<?> environment(String id) {
        return new EnvCatalog(null).find(id);
    }
}
