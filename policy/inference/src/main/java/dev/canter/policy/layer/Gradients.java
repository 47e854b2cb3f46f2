package dev.canter.policy.layer;

import dev.canter.policy.kernel.Matrix;

/** A gradient for every parameter, laid out like the weights. */
public final class Gradients {
    private final float[] values;
    private final Matrix[] views;

    public Gradients(Parameters parameters) {
        values = new float[parameters.values().length];
        views = parameters.all().stream().map(parameter -> parameter.in(values)).toArray(Matrix[]::new);
    }

    public Matrix of(Parameter parameter) {
        return views[parameter.index()];
    }

    public float[] values() {
        return values;
    }
}
