package dev.canter.env.play;

import dev.canter.env.VectorEnv;
import dev.canter.env.scene.Drawable;
import dev.canter.env.scene.Visible;
import dev.canter.env.sim.Capabilities;
import dev.canter.env.sim.Capability;
import dev.canter.env.sim.SimEnv;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A way of showing an environment. Using one that the environment does not support is refused. */
public enum PlayFeature {
    INTERACTIVE_RENDERER,
    VIDEO_CAPTURE,
    /** Drawing snapshots in place of the present state. */
    PHYSICS_STATE_PLAYBACK,
    DEBUG_OVERLAY,
    INTERACTIVE_DEBUG_OVERLAY,
    MOCAP_PLAYBACK;

    public static Set<PlayFeature> of(VectorEnv env) {
        Set<PlayFeature> features = EnumSet.noneOf(PlayFeature.class);
        Optional<Visible> visible = env.visible(0);
        if (visible.isPresent()) features.addAll(List.of(INTERACTIVE_RENDERER, VIDEO_CAPTURE));
        if (visible.filter(Drawable.class::isInstance).isEmpty()) return features;
        features.addAll(List.of(DEBUG_OVERLAY, INTERACTIVE_DEBUG_OVERLAY));
        if (env instanceof SimEnv sim) {
            Capabilities declared = sim.backend().capabilities();
            // SAVED_STATE is needed to restore the present state exactly after a snapshot is drawn.
            if (declared.has(Capability.SNAPSHOTS) && declared.has(Capability.SAVED_STATE)) {
                features.add(PHYSICS_STATE_PLAYBACK);
                if (declared.has(Capability.MOCAP)) features.add(MOCAP_PLAYBACK);
            }
        }
        return features;
    }

    /** Throws {@link UnsupportedOperationException} unless {@code env} has this feature. */
    public void require(VectorEnv env) {
        if (of(env).contains(this)) return;
        String remedy = switch (this) {
            case INTERACTIVE_RENDERER, VIDEO_CAPTURE ->
                "implement Drawable or Paintable in its Env, or override visible() in its VectorEnv";
            case DEBUG_OVERLAY, INTERACTIVE_DEBUG_OVERLAY -> "its rows must be Drawable";
            case PHYSICS_STATE_PLAYBACK, MOCAP_PLAYBACK ->
                "it must be a SimEnv whose backend declares DRAWING, SNAPSHOTS and SAVED_STATE, and MOCAP for those";
        };
        throw new UnsupportedOperationException(
                env.diagnostics().get("backend_type") + " does not support " + this + ": " + remedy);
    }
}
