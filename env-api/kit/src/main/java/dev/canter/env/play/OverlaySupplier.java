package dev.canter.env.play;

import dev.canter.env.scene.Overlay;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Supplies overlays to draw in addition to the environment's own. It is called once for each frame. */
@FunctionalInterface
public interface OverlaySupplier {
    /** Returns a list of overlays for every row of the environment. Null, for a row or for all, means none. */
    @Nullable
    List<? extends @Nullable List<Overlay>> overlays();
}
