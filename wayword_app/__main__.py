from wayword_app.cli.main import main

main()
