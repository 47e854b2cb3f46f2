/** TensorBoard event files that a program writes directly, outside a training run. */
package dev.canter.reporting.live;
