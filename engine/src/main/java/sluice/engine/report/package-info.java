/** What auditors read: reports on runs, and the story of a reject. */
package sluice.engine.report;
