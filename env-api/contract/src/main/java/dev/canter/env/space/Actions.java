package dev.canter.env.space;

import dev.canter.common.BadInputException;

/** A batch of actions: one flat array for each part, in which row {@code r} starts at {@code r * width}. */
public final class Actions {
    private final ActionSpace space;
    private final int rows;
    private final float[] continuous;
    private final int[] discrete;

    public Actions(ActionSpace space, int rows) {
        this.space = space;
        this.rows = rows;
        long values = (long) rows * Math.max(space.continuousWidth(), space.discreteWidth());
        if (values > Observations.MAX_VALUES) {
            throw new BadInputException(rows + " actions are " + values + " values, but an array holds "
                    + Observations.MAX_VALUES + "; use fewer environments or steps");
        }
        continuous = new float[rows * space.continuousWidth()];
        discrete = new int[rows * space.discreteWidth()];
    }

    public ActionSpace space() {
        return space;
    }

    public int rows() {
        return rows;
    }

    public float[] continuous() {
        return continuous;
    }

    public int[] discrete() {
        return discrete;
    }
}
