/** Version 5 of Gymnasium's MuJoCo tasks, with their default settings. */
package dev.canter.backends.gym;
