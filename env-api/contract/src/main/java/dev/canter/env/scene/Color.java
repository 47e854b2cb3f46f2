package dev.canter.env.scene;

/** A colour whose channels are each from 0 to 1. */
public record Color(double red, double green, double blue, double alpha) {
    public Color(double red, double green, double blue) {
        this(red, green, blue, 1);
    }
}
