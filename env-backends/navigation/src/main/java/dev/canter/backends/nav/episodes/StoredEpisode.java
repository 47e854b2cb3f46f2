package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.scenes.Goals;
import java.nio.file.Path;

/** An episode from a file, with its start position and yaw. */
record StoredEpisode(Path file, String id, float x, float y, float z, float yaw, Goals goals) {

    @Override
    public String toString() {
        return "episode " + id + " of " + file;
    }
}
