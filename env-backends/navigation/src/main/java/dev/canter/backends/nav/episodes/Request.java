package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.floor.Body;
import dev.canter.backends.nav.scenes.DistanceTo;
import dev.canter.backends.nav.scenes.SoftLazy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * All that decides what a set of episodes holds.
 *
 * @param categories how many ids the object sensor has
 * @param byObjectId whether it reads the first goal's own id, not its category's
 * @param textures whether a camera will look at them
 */
public record Request(
        DatasetSettings dataset,
        String split,
        Task task,
        Body body,
        DistanceTo distanceTo,
        int categories,
        boolean byObjectId,
        boolean textures) {

    private static final Map<List<Object>, SoftLazy<Episodes>> OPENED = new ConcurrentHashMap<>();

    /** The process's one copy. */
    public Episodes open() {
        boolean generated = isGenerated();
        List<Object> key = List.of(this, generated ? "" : SoftLazy.stamp(mainFile()));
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
