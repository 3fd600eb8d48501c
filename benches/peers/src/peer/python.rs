//! heyoka, SciPy and MuJoCo, which time themselves in one child process.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Run;
use crate::cases::{Crowd, Motion};

/// How a crowd is put to MuJoCo.
#[derive(Clone, Copy, Serialize)]
pub struct Layout {
    /// `ball` or `free`.
    pub joint: &'static str,
    /// A divisor of the crowd's size.
    pub bodies_per_model: usize,
}

/// `python/serve.py`, which is idle between requests.
pub struct Python {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Python {
    pub fn start(interpreter: &OsStr) -> Result<Self> {
        let mut child = Command::new(interpreter)
            .args(["-B", concat!(env!("CARGO_MANIFEST_DIR"), "/python/serve.py")])
            // Idle BLAS threads spin, and would take a core from the next timing.
            .env("OPENBLAS_NUM_THREADS", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", interpreter.display()))?;
        let answers = BufReader::new(child.stdout.take().context("Python has no output")?);
        Ok(Self { child, answers })
    }

    pub fn heyoka(&mut self, motion: &Motion, tolerance: f64) -> Result<Run> {
        self.ask(&json!({ "ask": "heyoka", "motion": motion, "tolerance": tolerance }))
    }

    pub fn scipy(&mut self, motion: &Motion, tolerance: f64) -> Result<Run> {
        self.ask(&json!({ "ask": "scipy", "motion": motion, "tolerance": tolerance }))
    }

    pub fn mujoco(&mut self, crowd: &Crowd, layout: Layout) -> Result<Run> {
        self.ask(&json!({ "ask": "mujoco", "crowd": crowd, "layout": layout }))
    }

    pub fn versions(&mut self) -> Result<String> {
        self.ask(&json!({ "ask": "versions" }))
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &Value) -> Result<T> {
        const STOPPED: &str = "the Python peers have stopped; their error is above";
        let requests = self.child.stdin.as_mut().context(STOPPED)?;
        requests.write_all(format!("{request}\n").as_bytes()).context(STOPPED)?;
        let mut line = String::new();
        ensure!(self.answers.read_line(&mut line)? > 0, STOPPED);
        serde_json::from_str(&line).with_context(|| format!("cannot read Python's answer: {line}"))
    }
}

impl Drop for Python {
    fn drop(&mut self) {
        // Waiting closes the child's input, which ends its loop.
        let _ = self.child.wait();
    }
}
