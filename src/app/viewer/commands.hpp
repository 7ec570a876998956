#pragma once
#include "app/command.hpp"

namespace gnomon::app {

std::unique_ptr<Command> viewCommand();
std::unique_ptr<Command> demoCommand();

} // namespace gnomon::app
