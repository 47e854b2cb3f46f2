package dev.canter.policy.layer;

import dev.canter.policy.kernel.Matrix;

/** The gradients of all parameters, in one array with the same layout as {@link Parameters#values()}. */
public final class Gradients {
    private final float[] values;
    private final Matrix[] views;

    public Gradients(Parameters parameters) {
        values = new float[parameters.values().length];
        views = parameters.all().stream()
                .map(parameter -> parameter.viewIn(values))
                .toArray(Matrix[]::new);
    }

    public Matrix of(Parameter parameter) {
        return views[parameter.index()];
    }

    public float[] values() {
        return values;
    }
}
