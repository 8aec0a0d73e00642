// Take the coins and get back to the door, unseen. Arrows move, and Space throws a pebble.
//
// usage: guard [FILE.tw [HOST:PORT]]

#include "draw.hpp"
#include "nodes.hpp"

#include <iostream>
#include <thread>

namespace {

using namespace std::chrono_literals;

constexpr tickwood::Duration frame = 20ms;

/// Says why the game cannot go on.
int stop(const char *cause) {
    std::cerr << cause << '\n';
    return EXIT_FAILURE;
}

struct Input {
    Point heading;
    bool throws = false;
    bool quits = false;
};

Input read_input() {
    Input input;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        const bool is_press = event.type == SDL_KEYDOWN && event.key.repeat == 0;
        input.throws = input.throws || (is_press && event.key.keysym.sym == SDLK_SPACE);
        input.quits = input.quits || event.type == SDL_QUIT;
    }
    const Uint8 *keys = SDL_GetKeyboardState(nullptr);
    const Point way(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT],
                    keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP]);
    input.heading = way == Point() ? way : way / std::abs(way);
    return input;
}

/// An edit from the studio can break the guard, so this tells of errors and goes on.
template <class T>
void tell(const tickwood::Result<T> &result) {
    if (!result) {
        std::cerr << result.error().what() << '\n';
    }
}

void play_frame(Vault &vault, tickwood::Agent<Vault> &guard, const Input &input) {
    const double seconds = Seconds(frame).count();
    vault.move_thief(input.heading * 3.8 * seconds);
    vault.pebble_age += seconds;
    if (input.throws) {
        vault.pebble = cast(vault.thief, vault.thief_heading * 5.0);
        vault.pebble_age = 0;
        tell(guard.send(noise, vault.pebble));
    }

    tell(guard.tick(vault, frame));
    if (const auto fault = guard.take_fault().value()) {
        std::cerr << fault->message << '\n';
    }

    const bool is_caught = std::abs(vault.guard - vault.thief) < 0.6;
    if (is_caught || (vault.coins.empty() && std::abs(vault.thief - door) < 0.6)) {
        std::cout << (is_caught ? "Caught!" : "You got away.") << '\n' << std::flush;
        tell(guard.reset(vault));
        vault = Vault();
    }
}

int play(SDL_Renderer *renderer, const std::string &file, const std::string &address) {
    const tickwood::Runtime runtime;
    const auto behavior = guard_library(runtime).load(file);
    if (!behavior) {
        return stop(behavior.error().what());
    }
    tickwood::LinkOptions options;
    options.address = address;
    auto link = tickwood::Link::listen(runtime, options);
    if (!link) {
        return stop(link.error().what());
    }
    std::cout << "The studio can connect to " << link->address().value() << '\n' << std::flush;

    Vault vault;
    auto guard = behavior->spawn(0).value();
    for (Input input; !input.quits; input = read_input()) {
        const auto next_frame = std::chrono::steady_clock::now() + frame;
        const bool may_tick = link->serve({{"guard", guard, vault}}).value();
        if (may_tick) {
            play_frame(vault, guard, input);
        }
        const auto shown = guard.get(mood);
        draw(renderer, vault, shown ? shown.value() : Mood::Calm, !may_tick);
        std::this_thread::sleep_until(next_frame);
    }
    tell(guard.halt(vault));
    return EXIT_SUCCESS;
}

} // namespace

int main(int count, char **arguments) {
    SDL_Window *window = nullptr;
    SDL_Renderer *renderer = nullptr;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(columns * tile_size, rows * tile_size, SDL_WINDOW_RESIZABLE,
                                    &window, &renderer) != 0) {
        return stop(SDL_GetError());
    }
    SDL_SetWindowTitle(window, "Take the coins: arrows move, Space throws a pebble");
    SDL_RenderSetLogicalSize(renderer, columns * tile_size, rows * tile_size);
    const int code =
        play(renderer, count > 1 ? arguments[1] : GUARD_FILE, count > 2 ? arguments[2] : "");
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return code;
}
