// Threads that run paint jobs. An engine would use its own job system instead.
#pragma once

#include "or_throw.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

/// Only the cache's thread may call it.
class Workers {
public:
    explicit Workers(unsigned count) {
        while (threads_.size() < count) threads_.emplace_back([this] { work(); });
    }
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers() {
        {
            const std::lock_guard<std::mutex> lock(mutex_);
            stopping_ = true;
        }
        job_added_.notify_all();
        for (std::thread& thread : threads_) thread.join();
    }

    /// Takes jobs from the cache until `most` are out. That bounds both this call's time and the jobs' memory.
    void feed(gc::Cache& cache, std::size_t most) {
        for (; out_ < most; ++out_) {
            gc::PaintJob job = cache.take_job();
            if (!job) return;
            const std::lock_guard<std::mutex> lock(mutex_);
            to_run_.push_back(std::move(job));
            job_added_.notify_one();
        }
    }

    /// Hands the jobs that have run back to the cache. Returns how many of their pictures found no room.
    std::size_t collect(gc::Cache& cache) {
        std::vector<gc::PaintJob> done;
        {
            const std::lock_guard<std::mutex> lock(mutex_);
            done.swap(done_);
        }
        out_ -= done.size();
        std::size_t dropped = 0;
        for (gc::PaintJob& job : done) dropped += or_throw(cache.finish_job(std::move(job))).dropped;
        return dropped;
    }

    /// Waits until there is a job to collect. False at once if none is out.
    bool wait() {
        std::unique_lock<std::mutex> lock(mutex_);
        job_done_.wait(lock, [this] { return out_ == 0 || !done_.empty(); });
        return out_ != 0;
    }

private:
    void work() {
        std::unique_lock<std::mutex> lock(mutex_);
        for (;;) {
            job_added_.wait(lock, [this] { return stopping_ || !to_run_.empty(); });
            if (stopping_) return;
            gc::PaintJob job = std::move(to_run_.front());
            to_run_.pop_front();
            lock.unlock();
            job.run();
            lock.lock();
            done_.push_back(std::move(job));
            job_done_.notify_one();
        }
    }

    std::size_t out_ = 0; // taken, and not yet collected

    std::mutex mutex_; // guards the next three
    std::deque<gc::PaintJob> to_run_;
    std::vector<gc::PaintJob> done_;
    bool stopping_ = false;
    std::condition_variable job_added_;
    std::condition_variable job_done_;
    std::vector<std::thread> threads_;
};
