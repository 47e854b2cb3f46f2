package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.floor.AgentBody;
import dev.canter.backends.nav.scenes.DistanceTo;
import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.backends.nav.scenes.SoftLazy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Everything that determines a set of episodes. It is the key under which the environments of a process share one.
 *
 * @param categories how many ids the objectgoal sensor has
 * @param byObjectId whether that sensor reads the id of the first goal, and not that of its category
 * @param textures whether a colour camera needs the scenes' textures
 */
public record DatasetRequest(
        DatasetSettings dataset,
        String split,
        NavTask task,
        AgentBody body,
        DistanceTo distanceTo,
        int categories,
        boolean byObjectId,
        boolean textures) {

    private static final Map<List<Object>, SoftLazy<EpisodeSet>> OPENED = new ConcurrentHashMap<>();

    /** Returns the process's only copy of the set, and reads it first if necessary. */
    public EpisodeSet open() {
        boolean generated = isGenerated();
        List<Object> key = List.of(this, generated ? "" : SceneId.versionOf(mainFile()));
        return OPENED.computeIfAbsent(
                        key, _ -> new SoftLazy<>(() -> generated ? new HouseEpisodes(this) : new FileEpisodes(this)))
                .get();
    }

    boolean isGenerated() {
        return dataset.dataPath().equals(DatasetSettings.HOUSES);
    }

    Path mainFile() {
        return Path.of(dataset.dataPath().replace("{split}", split));
    }
}
