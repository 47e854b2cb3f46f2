package dev.canter.env.play;

import dev.canter.env.scene.Overlay;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A caller's own marks, asked for once a frame. */
@FunctionalInterface
public interface OverlaySupplier {
    /** Returns null for none, or else an entry for every row of the environment, which may be null. */
    @Nullable
    List<? extends @Nullable List<Overlay>> overlays();
}
