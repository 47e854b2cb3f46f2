package dev.canter.backends.render;

import dev.canter.env.scene.Color;

/** A mutable colour in linear light, into which a sample is shaded. */
final class LinearColor {
    double red;
    double green;
    double blue;

    /** Sets it to what a surface of this colour reflects of the given light. */
    void set(Color color, double lightRed, double lightGreen, double lightBlue) {
        red = color.red() * lightRed;
        green = color.green() * lightGreen;
        blue = color.blue() * lightBlue;
    }

    void mix(Color other, double fraction) {
        red += fraction * (other.red() - red);
        green += fraction * (other.green() - green);
        blue += fraction * (other.blue() - blue);
    }
}
