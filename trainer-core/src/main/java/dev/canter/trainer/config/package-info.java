/**
 * The settings of a run. {@link dev.canter.trainer.config.Settings} holds them as the user gave them, and
 * {@link dev.canter.trainer.config.Config} holds them resolved into typed and checked records.
 */
package dev.canter.trainer.config;
