package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.scenes.Goals;
import java.nio.file.Path;

/** An episode as its file gives it. */
record StoredEpisode(Path file, String id, float x, float y, float z, float yaw, Goals goals) {
    StoredEpisode with(Goals other) {
        return new StoredEpisode(file, id, x, y, z, yaw, other);
    }

    @Override
    public String toString() {
        return "episode " + id + " of " + file;
    }
}
