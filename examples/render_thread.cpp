// The game's thread owns the cache, and another thread owns the textures: render_thread [FONT [OUT.png]].
#include "common/picture.hpp"

#include <glyphcache/backends/software.hpp>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

/// All that the render thread needs for one frame. It points into nothing of the cache's.
struct Frame {
    struct Texels {
        gc::Upload upload;
        std::vector<std::uint8_t> bytes;
    };
    std::vector<Texels> uploads;
    gc::Batch batch;
};

class RenderThread {
public:
    /// The most frames that are submitted and not yet drawn.
    static constexpr int frames_in_flight = 2;

    explicit RenderThread(Picture& screen) : screen_(screen), thread_([this] { run(); }) {}
    RenderThread(const RenderThread&) = delete;
    RenderThread& operator=(const RenderThread&) = delete;
    /// Draws what is left.
    ~RenderThread() {
        {
            const std::lock_guard<std::mutex> lock(mutex_);
            stopping_ = true;
        }
        changed_.notify_all();
        thread_.join();
    }

    void submit(Frame frame) {
        std::unique_lock<std::mutex> lock(mutex_);
        changed_.wait(lock, [this] { return frames_.size() < frames_in_flight; });
        frames_.push_back(std::move(frame));
        changed_.notify_all();
    }

private:
    void run() {
        std::unique_lock<std::mutex> lock(mutex_);
        for (;;) {
            changed_.wait(lock, [this] { return stopping_ || !frames_.empty(); });
            if (frames_.empty()) return;
            Frame& frame = frames_.front(); // it stays in the queue, and so in flight, until it is drawn
            lock.unlock();
            draw(frame);
            lock.lock();
            frames_.pop_front();
            changed_.notify_all();
        }
    }

    void draw(Frame& frame) {
        for (Frame::Texels& texels : frame.uploads) {
            texels.upload.pixels = texels.bytes.data();
            backend_.upload(texels.upload);
        }
        screen_ = Picture(screen_.view().size(), gc::Colour::rgb(0x384058));
        backend_.draw(screen_.view(), frame.batch);
    }

    Picture& screen_;
    gc::SoftwareBackend backend_;

    std::mutex mutex_; // guards the next two
    std::deque<Frame> frames_;
    bool stopping_ = false;
    std::condition_variable changed_;
    std::thread thread_;
};

static void play(gc::Cache& cache, gc::Font font, RenderThread& renderer) {
    for (int number = 1; number <= 120; ++number) {
        Frame frame;
        const gc::Style style = gc::Style(font, 18 + static_cast<float>(number) / 4).outline(gc::Outline(2));
        or_throw(gc::draw(cache, frame.batch, "Frame " + std::to_string(number), {24, 28}, style));

        // An upload's pixels last only during the callback, so they are copied.
        const gc::FlushReport flushed = cache.flush([&](const gc::Upload& upload) {
            const std::size_t bytes = upload.pitch * static_cast<std::size_t>(upload.rect.height);
            frame.uploads.push_back({upload, {upload.pixels, upload.pixels + bytes}});
            return true;
        });
        if (flushed.complete()) renderer.submit(std::move(frame));
        cache.end_frame();
    }
}

int main(int argc, char** argv) try {
    use_utf8(argc, argv);
    gc::Cache cache;
    or_throw(cache.add_page(gc::Page(512, 512).format(gc::PixelFormat::a8)));
    or_throw(cache.set_frames_in_flight(RenderThread::frames_in_flight));
    const gc::Font font = or_throw(argc > 1 ? cache.fonts().load_file("ui", argv[1]) : gc::load_builtin(cache.fonts()));

    Picture screen({480, 120});
    {
        RenderThread renderer(screen);
        play(cache, font, renderer);
    }
    const char* const out = argc > 2 ? argv[2] : "render_thread.png";
    save_png(out, screen.view());
    std::printf("wrote %s\n", out);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
